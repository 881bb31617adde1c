//! How the run stands, along the top: the squad's XP, the level and its clock, and the boss.

use ggez::graphics::Color;
use glam::Vec2;

use crate::effects::Effects;
use crate::paint::{Label, Painter, Tint, heading, palette};
use crate::room::Room;

const XP_HEIGHT: f32 = 7.0;
const WIDTH: f32 = 500.0;
const BOSS_BAR_TOP: f32 = 70.0;
const BOSS_BAR_SIZE: Vec2 = Vec2::new(WIDTH, 12.0);

pub fn draw(painter: &mut Painter, room: &Room, effects: &Effects) {
    let Some((progress, level)) = room.level() else { return };
    let run = &room.scene.run;
    let cost = room.content.levelling.cost(run.level_ups, run.seats.count());
    let (size, share) =
        (painter.camera.size().with_y(XP_HEIGHT), run.xp as f32 / cost.max(1) as f32);
    let color = palette::XP.toward(Color::WHITE, 0.5 * effects.xp_glint.strength());
    painter.pen.bar(Vec2::ZERO, size, share, color);
    if room.has_ended() {
        return;
    }

    // A level with a boss has no set end, so its clock counts up.
    let elapsed = (-room.seconds_to(progress.began)).max(0.0);
    let time = clock(if level.boss.is_some() { elapsed } else { (level.seconds - elapsed).ceil() });
    let (number, count) = (usize::from(progress.index) + 1, room.content.levels.len());
    let name = Label::new(&level.name, 18.0, palette::TEXT).cut_to(WIDTH - 150.0);
    let line = format!("{number}/{count}  {}  {time}", name.text());
    let at = Vec2::new(painter.camera.centre().x, 25.0);
    painter.write_on_panel(at, Label::new(line, 18.0, palette::TEXT));

    if let Some(boss) = room.boss().filter(|_| run.boss.sharers > 0) {
        draw_boss(painter, &boss.title, run.boss.anchors, effects);
    }
}

fn draw_boss(painter: &mut Painter, title: &str, anchors: u8, effects: &Effects) {
    let top_left = Vec2::new(painter.camera.centre().x - WIDTH / 2.0, BOSS_BAR_TOP);
    let (pen, bar) = (&mut painter.pen, &effects.boss_bar);
    let color = if anchors > 0 { palette::WARD } else { palette::DANGER };
    pen.rectangle(
        top_left - Vec2::new(10.0, 28.0),
        BOSS_BAR_SIZE + Vec2::new(20.0, 38.0),
        palette::PANEL,
    );
    pen.bar(top_left, BOSS_BAR_SIZE, bar.trail, palette::FLAME);
    pen.rectangle(top_left, BOSS_BAR_SIZE.with_x(WIDTH * bar.share), color);

    let state = match anchors {
        0 => format!("{:.0}%", (100.0 * bar.share).ceil()),
        1 => "IMMUNE: destroy the last anchor".to_owned(),
        _ => format!("IMMUNE: destroy {anchors} anchors"),
    };
    let (state, line) = (Label::new(state, 15.0, color), top_left - Vec2::Y * 13.0);
    let title =
        Label::new(heading(title), 18.0, palette::TEXT).cut_to(WIDTH - state.width() - 16.0);
    painter.write(line, title.flush_left());
    painter.write(line + Vec2::X * WIDTH, state.flush_right());
}

fn clock(seconds: f32) -> String {
    let seconds = seconds as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_shows_minutes_and_seconds_and_stops_at_zero() {
        assert_eq!([185.9, 9.0, -3.0].map(clock), ["3:05", "0:09", "0:00"]);
    }
}
