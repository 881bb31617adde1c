//! The large words under the clock. Only the most pressing are shown.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::TICK_SECONDS;
use hitstop_protocol::state::{Life, RunPhase};
use hitstop_sim::REVIVAL_TICKS;

use super::area::Area;
use super::trim::{self, title};
use super::{HudPlayer, Prompts};
use crate::paint::{Label, Painter, Stroke, Tint, heading, palette};
use crate::view::effects::{Effects, Fade};
use crate::view::room::RoomScene;

const LEVEL_SECONDS: f32 = 3.5;
const WING_LENGTH: f32 = 70.0;

pub struct Banner {
    title: String,
    detail: String,
    /// Its opacity is the whole banner's.
    color: Color,
    height: f32,
}

impl Banner {
    pub fn most_pressing(
        room: &RoomScene,
        (effects, countdown): (&Effects, Option<u8>),
        player: &HudPlayer,
    ) -> Option<Banner> {
        of_standstill(room, countdown, player)
            .or_else(|| of_downed_ship(room, player.prompts))
            .or_else(|| of_level(room))
            .or_else(|| of_event(room))
            .or_else(|| of_streak(effects.milestone))
    }

    fn new(title: impl Into<String>, detail: impl Into<String>, color: Color) -> Banner {
        Banner { title: title.into(), detail: detail.into(), color, height: 34.0 }
    }

    /// The part of `area` that it covers.
    pub fn extent(&self, area: Area) -> Area {
        let (title, detail) = self.labels(area);
        let height = if self.detail.is_empty() { 44.0 } else { area.size.y };
        let size = Vec2::new(title.width().max(detail.width()) + 24.0, height);
        Area::around(area.middle(height / 2.0), size)
    }

    pub fn draw(&self, painter: &mut Painter, area: Area) {
        let ((title, detail), at) = (self.labels(area), area.middle(22.0));
        let from = title.width() / 2.0 + 14.0;
        let to = (from + WING_LENGTH).min(area.size.x / 2.0);
        for side in [Vec2::X, Vec2::NEG_X] {
            for (rise, share) in [(-4.0, 1.0), (4.0, 0.55)] {
                let wing =
                    [from, from + (to - from) * share].map(|x| at + side * x + Vec2::Y * rise);
                painter.pen.path(&wing, Stroke::glowing(self.color.faded(0.7), 1.5));
            }
        }
        let ground = trim::leaning(Area::around(at, Vec2::new(2.0 * from, 0.9 * self.height)), 1.0);
        painter.pen.fill(&ground, Color { a: 0.8 * self.color.a, ..palette::SPACE });
        painter.write(at, title);
        if !self.detail.is_empty() {
            trim::write_on_strip(painter, area.middle(55.0), detail, self.color.a);
        }
    }

    fn labels(&self, area: Area) -> (Label, Label) {
        let width = area.size.x - 40.0;
        let shrink = (width / title(&self.title, self.height, self.color).width()).clamp(0.5, 1.0);
        let detail =
            |height| Label::new(&self.detail, height, Color { a: self.color.a, ..palette::TEXT });
        let detail_height = (16.0 * width / detail(16.0).width()).clamp(12.0, 16.0).floor();
        (
            title(&self.title, (self.height * shrink).floor(), self.color).cut_to(width),
            detail(detail_height).cut_to(width),
        )
    }
}

fn of_standstill(room: &RoomScene, countdown: Option<u8>, player: &HudPlayer) -> Option<Banner> {
    let Prompts { chat, pause, menu, .. } = player.prompts;
    match room.scene.run.phase {
        _ if let Some(seconds) = countdown => {
            Some(Banner::new(format!("resuming in {seconds}"), "", palette::BOOST))
        }
        // The cards say why.
        _ if room.is_paused && room.offer.is_some() && !player.wants_pause => None,
        _ if room.is_paused
            && room.scene.run.awaits_ship
            && !room.scene.ships.iter().any(|it| it.vitals.is_flying()) =>
        {
            let detail = "The last ship flying has lost its connection";
            Some(Banner {
                height: 32.0,
                ..Banner::new("waiting for a teammate", detail, palette::TEXT)
            })
        }
        _ if room.is_paused => {
            let keys = if player.wants_pause { keys([(pause, "play on")]) } else { String::new() };
            Some(Banner::new("paused", keys, palette::TEXT))
        }
        RunPhase::Fighting { from } if room.is_counting_down() => {
            let count = room.seconds_to(from).ceil().to_string();
            let keys = keys([(chat, "chat"), (pause, "pause"), (menu, "menu")]);
            Some(Banner { height: 48.0, ..Banner::new(count, keys, palette::seat(room.own_id)) })
        }
        _ => None,
    }
}

fn of_downed_ship(room: &RoomScene, prompts: &Prompts) -> Option<Banner> {
    match room.own_ship().filter(|_| !room.is_spectating)?.vitals.life {
        Life::Flying => None,
        Life::Defying { left } => {
            let seconds = (f32::from(left) * TICK_SECONDS).ceil();
            let detail = keys([(&prompts.boost, "return now")]);
            Some(Banner::new(format!("death defied · {seconds}"), detail, palette::DEFIANCE))
        }
        Life::Wrecked { tended_for: 0 } => {
            let has_pulse = room.content.abilities.wreck_pulse.is_some();
            let pulse =
                if has_pulse { keys([(&prompts.warp, "stun the crowd")]) } else { String::new() };
            let detail = format!("A teammate beside your wreck revives you   {pulse}");
            Some(Banner { height: 32.0, ..Banner::new("wrecked", detail, palette::DANGER) })
        }
        Life::Wrecked { tended_for } => {
            let share = 100 * u32::from(tended_for) / u32::from(REVIVAL_TICKS);
            Some(Banner {
                height: 32.0,
                ..Banner::new(format!("reviving {share:02}%"), "", palette::HULL)
            })
        }
    }
}

fn of_level(room: &RoomScene) -> Option<Banner> {
    let (progress, level) = room.level()?;
    let opacity = (LEVEL_SECONDS + room.seconds_to(progress.began)).min(1.0);
    let (name, detail, color) = match room.boss() {
        _ if room.scene.run.vote.is_some() && room.offer.is_none() => {
            return Some(Banner::new("voted", "Waiting for the rest of the squad", palette::EVENT));
        }
        Some(boss) if progress.cinematic_until.is_some() => {
            return Some(Banner::new(heading(&boss.title), "Destroyed", palette::BOOST));
        }
        _ if opacity <= 0.0 => return None,
        Some(boss) => {
            let mut bodies =
                boss.bodies.iter().filter_map(|it| room.content.enemy_named(&it.enemy));
            let has_shell = bodies.any(|kind| room.content[kind].shell.is_some());
            let detail = if has_shell { "Ram the gap in its armour" } else { "Destroy it" };
            (&boss.title, detail.to_owned(), palette::DANGER)
        }
        None if let Some(sector) = room.sector() => {
            (&sector.name, sector.blurb.clone(), palette::EVENT)
        }
        None => (&level.name, "Survive until the clock runs out".to_owned(), palette::TEXT),
    };
    Some(Banner::new(heading(name), detail, color.faded(opacity)))
}

fn of_event(room: &RoomScene) -> Option<Banner> {
    let (event, spec) = room.event()?;
    let opacity = (LEVEL_SECONDS + room.seconds_to(event.began)).min(1.0);
    match event.result {
        Some((_, true)) => Some(Banner::new("done", heading(&spec.name), palette::HULL)),
        Some((_, false)) => Some(Banner::new("too late", heading(&spec.name), palette::QUIET_TEXT)),
        None => (opacity > 0.0)
            .then(|| Banner::new(heading(&spec.name), &spec.blurb, palette::EVENT.faded(opacity))),
    }
}

/// It lands large and white, and settles. A longer streak is written larger.
fn of_streak((kills, fade): (u32, Fade)) -> Option<Banner> {
    let punch = (1.0 - 8.0 * fade.progress()).max(0.0);
    let color = palette::BOOST.toward(Color::WHITE, punch).faded(fade.opacity());
    let height = (20.0 + (kills as f32).sqrt()).min(30.0) * (1.0 + 0.4 * punch);
    fade.is_running()
        .then(|| Banner { height, ..Banner::new(format!("{kills} kill streak"), "", color) })
}

/// Leaves out what is not bound.
pub fn keys<const COUNT: usize>(actions: [(&String, &str); COUNT]) -> String {
    let bound = actions.iter().filter(|(binding, _)| !binding.is_empty());
    bound.map(|(binding, action)| format!("[{binding}] {action}")).collect::<Vec<_>>().join("   ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wreck_outranks_a_streak_but_is_no_news_to_a_spectator() {
        let (mut room, mut effects, prompts) =
            (RoomScene::fighting(2), Effects::new(), Prompts::default());
        let player = HudPlayer::idle(&prompts);
        effects.milestone = (25, Fade::over(1.0));
        room.scene.ships[0].vitals.life = Life::Wrecked { tended_for: 0 };
        for (is_spectating, words) in [(false, "wrecked"), (true, "25 kill streak")] {
            room.is_spectating = is_spectating;
            assert_eq!(
                Banner::most_pressing(&room, (&effects, None), &player).unwrap().title,
                words
            );
        }
    }
}
