//! A challenge, as the results and the profile show it.

use ggez::graphics::Rect;
use hitstop_progress::{Challenge, Unlock};

use super::MenuPage;
use super::parts::{inset, line, strip};
use crate::menu::widgets::{ACCENT, GO, Look, Words};
use crate::paint::{heading, palette};
use crate::view::card::capitalised;
use crate::view::figures::grouped;

pub const HEIGHT: f32 = 76.0;

pub fn reward(challenge: &Challenge) -> String {
    let kind = match challenge.unlock {
        Some(Unlock::Ship(_)) => "the ship ",
        Some(Unlock::Weapon(_)) => "the weapon ",
        Some(Unlock::Artifact(_)) => "the artifact ",
        _ => "",
    };
    let unlocks = |it| format!("Unlocks {kind}{}", unlock_name(it));
    challenge.unlock.map_or("For the honour alone".to_owned(), unlocks)
}

pub fn unlock_name(unlock: Unlock) -> String {
    match unlock {
        Unlock::Ship(name) | Unlock::Weapon(name) | Unlock::Artifact(name) => capitalised(name),
        Unlock::Danger(danger) => format!("danger {danger}"),
        Unlock::Endless => "endless runs".to_owned(),
    }
}

/// `progress` is `None` once it has been earned.
pub fn show(page: &mut MenuPage, area: Rect, challenge: &Challenge, progress: Option<u64>) {
    let color = if progress.is_some() { ACCENT } else { GO };
    page.show(area, Look::Card { color, is_chosen: progress.is_none() });
    let inside = inset(area, 14.0, 14.0);
    let (top, name) = (strip(inside, 8.0, 17.0), Words::left(heading(challenge.name), color));
    page.show(top, Look::Heading(name));
    line(page, strip(inside, 27.0, 19.0), Words::left(challenge.task, palette::TEXT), 15.0);
    let reward =
        Words::left(reward(challenge), if progress.is_some() { palette::QUIET_TEXT } else { GO });
    line(page, strip(inside, 46.0, 17.0), reward, 13.0);
    let Some(progress) = progress else {
        return page.show(top, Look::Heading(Words::right("DONE", GO)));
    };
    let count = format!("{} / {}", grouped(progress), grouped(challenge.goal));
    line(page, top, Words::right(count, palette::QUIET_TEXT), 13.0);
    let share = progress as f32 / challenge.goal as f32;
    page.show(strip(inside, 66.0, 3.0), Look::Gauge { share, color });
}
