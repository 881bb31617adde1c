//! A boss's health, as a share of what it came with.

use hitstop_sim::content::EnemyRole;

use crate::view::room::RoomScene;

/// The share of the bar that its trail gives up each second.
const TRAIL_SPEED: f32 = 0.2;

#[derive(Default)]
pub struct BossBar {
    /// The pool's own maximum shrinks as bodies fall, which would make the bar jump up.
    full_hp: f32,
    pub share: f32,
    /// Lags behind, to show what was just lost.
    pub trail: f32,
}

impl BossBar {
    pub fn follow(&mut self, room: &RoomScene, seconds: f32) {
        let pool = room.scene.run.boss;
        self.full_hp = match pool.sharers {
            0 => 0.0,
            _ => self.full_hp.max(pool.hp_max as f32).max(opening_hp(room).unwrap_or(0.0)),
        };
        self.share = (pool.hp as f32 / self.full_hp.max(1.0)).min(1.0);
        self.trail = (self.trail - TRAIL_SPEED * seconds).max(self.share);
    }
}

/// For a player who joins after a body has fallen. All were toughened alike for the squad of that
/// time, so any that lives tells by how much.
fn opening_hp(room: &RoomScene) -> Option<f32> {
    let content = &room.content;
    let sharers = room.boss()?.bodies.iter().filter_map(|body| {
        let kind = content.enemy_named(&body.enemy)?;
        (content[kind].role == EnemyRole::Sharer).then_some((kind, f32::from(body.count)))
    });
    let sharers: Vec<_> = sharers.collect();
    let mut known = room.scene.enemies.iter().map(|enemy| enemy.species);
    let witness = known.find(|species| sharers.iter().any(|&(kind, _)| kind == species.kind))?;
    let plain_hp: f32 = sharers.iter().map(|&(kind, count)| content[kind].hp * count).sum();
    Some(plain_hp * witness.hp_max / content[witness.kind].hp)
}

#[cfg(test)]
mod tests {
    use hitstop_clock::Tick;
    use hitstop_protocol::state::{BossPool, Enemy, LevelProgress, Species};

    use super::*;

    #[test]
    fn the_bar_does_not_refill_when_a_body_falls_but_does_for_the_next_boss() {
        let (mut bar, mut room) = (BossBar::default(), RoomScene::fighting(1));
        let table = [(200, 200, 2, 1.0), (100, 100, 1, 0.5), (0, 0, 0, 0.0), (50, 50, 1, 1.0)];
        for (hp, hp_max, sharers, share) in table {
            room.scene.run.boss = BossPool { hp, hp_max, sharers, anchors: 0 };
            bar.follow(&room, 0.1);
            assert_eq!(bar.share, share);
        }
    }

    #[test]
    fn a_late_joiner_sees_the_fallen_bodies_missing_from_the_bar() {
        let mut room = RoomScene::fighting(4);
        let content = room.content.clone();
        let index = content.levels.iter().position(|it| it.boss.as_deref() == Some("triad"));
        let kinds = ["fang", "quill", "maw"].map(|name| content.enemy_named(name).unwrap());
        let [fang, quill, maw] = kinds.map(|kind| 2.0 * content[kind].hp);
        let species = Species { kind: kinds[2], hp_max: maw, ..Species::default() };
        room.scene.enemies.push(Enemy { species, ..Enemy::default() });
        room.scene.run.boss =
            BossPool { hp: maw as u32, hp_max: maw as u32, sharers: 1, anchors: 0 };
        room.scene.run.level = Some(LevelProgress {
            index: index.unwrap() as u8,
            began: Tick(0),
            boss: content.boss_named("triad"),
            cinematic_until: None,
        });

        let mut bar = BossBar::default();
        bar.follow(&room, 0.1);
        assert!((bar.share - maw / (fang + quill + maw)).abs() < 1e-4, "{}", bar.share);
    }
}
