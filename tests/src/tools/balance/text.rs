//! The balance table, as it is printed.

use std::fmt;

use super::BalanceTable;

fn figure(value: Option<f64>, places: usize) -> String {
    value.map_or("-".to_owned(), |it| format!("{it:.places$}"))
}

impl fmt::Display for BalanceTable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            out,
            "crew                  won  with a fusion  lost in 7 min  minutes  to win  level-ups  most enemies  courses  lull s  most levels  lost in each level"
        )?;
        for row in &self.crews {
            writeln!(
                out,
                "{:<18} {:>6}  {:>13}  {:>13}  {:>7.1}  {:>6}  {:>9.1}  {:>12}  {:>7}  {:>6.0}  {:>11}  {:?}",
                row.crew,
                format!("{}/{}", row.wins, row.runs),
                row.wins_with_a_fusion,
                row.lost_within_seven_minutes,
                row.mean_minutes,
                figure(row.mean_winning_minutes, 1),
                row.mean_level_ups,
                row.most_enemies,
                row.different_courses,
                row.longest_lull_seconds,
                row.most_levels_cleared,
                row.lost_in_level,
            )?;
        }
        writeln!(out, "\nship         share of its kills by ram: alone, and in a squad")?;
        for row in &self.ships {
            let (alone, in_squad) =
                (figure(row.ram_share_alone, 2), figure(row.ram_share_in_squad, 2));
            writeln!(out, "{:<12} {alone}  {in_squad}", row.ship)?;
        }
        writeln!(
            out,
            "\nfusion       runs that reached it, and its damage over that of its best two parts"
        )?;
        for row in &self.fusions {
            writeln!(
                out,
                "{:<12} {:>3}  {}",
                row.fusion,
                row.runs,
                figure(row.damage_over_parts, 2)
            )?;
        }
        writeln!(
            out,
            "\nboss         falls to a squad, and their seconds: least, median and most"
        )?;
        for row in &self.bosses {
            let (all, count) = (&row.seconds, row.seconds.len());
            let seconds =
                [all.first(), all.get(count / 2), all.last()].map(|it| figure(it.copied(), 0));
            writeln!(out, "{:<12} {count:>3}  {}", row.boss, seconds.join("  "))?;
        }
        write!(out, "\nweapon       damage, where 1 is par for the weapons beside it")?;
        for row in &self.weapons {
            write!(out, "\n{:<12} {}", row.weapon, figure(row.relative_damage, 2))?;
        }
        Ok(())
    }
}
