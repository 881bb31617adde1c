//! How the run stands: the clock and the boss or the event along the top, and the squad's XP along the bottom.

use std::cmp::Ordering;

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::state::RunPhase;

use super::area::Area;
use super::trim::{self, small_print, title};
use crate::paint::{Label, Painter, Pen, Stroke, Tint, heading, palette};
use crate::view::boss_bar::BossBar;
use crate::view::effects::Fade;
use crate::view::figures::clock;
use crate::view::room::RoomScene;

const LAST_SECONDS: f32 = 10.0;

pub fn draw_clock(painter: &mut Painter, area: Area, room: &RoomScene) {
    let RunPhase::Fighting { from } = room.scene.run.phase else { return };
    let level = room.level();
    let elapsed = (-room.seconds_to(level.map_or(from, |(progress, _)| progress.began))).max(0.0);
    // A level with a boss has no set end, so its clock counts up.
    let timed = level.filter(|(_, level)| level.boss.is_none());
    let left = timed.map(|(_, level)| (level.seconds - elapsed).ceil());
    let is_ending = left.is_some_and(|left| left <= LAST_SECONDS);
    let color = if is_ending { palette::BOOST } else { palette::TEXT };
    draw_tab(&mut painter.pen, area, if level.is_some() { area.size.y } else { 46.0 });
    painter.write(area.middle(22.0), title(clock(left.unwrap_or(elapsed)), 32.0, color));

    let Some((progress, level)) = level else { return };
    if let lap @ 1.. = room.scene.run.lap {
        let lap = small_print(format!("LAP {}", u32::from(lap) + 1), palette::BOOST);
        painter.write(area.middle(22.0) - Vec2::X * 66.0, lap);
    }
    let levels = &room.content.levels;
    let course = Area::around(area.middle(41.0), Vec2::new(108.0, 3.0));
    trim::pips(&mut painter.pen, course, levels.len(), |index| {
        match index.cmp(&progress.index.into()) {
            Ordering::Less => palette::XP,
            Ordering::Equal => palette::TEXT,
            Ordering::Greater if levels[index].boss.is_some() => palette::DANGER.faded(0.6),
            Ordering::Greater => trim::UNLIT,
        }
    });
    let name = small_print(
        room.sector().map_or_else(|| level.name.clone(), |it| heading(&it.name)),
        palette::QUIET_TEXT,
    )
    .cut_to(area.size.x - area.size.y - 8.0);
    painter.write(area.middle(52.0), name);
}

/// It hangs from the top of the window.
fn draw_tab(pen: &mut Pen, area: Area, height: f32) {
    let (width, inset) = (area.size.x, height / 2.0);
    let corners = [(0.0, 0.0), (inset, height), (width - inset, height), (width, 0.0)];
    let corners = corners.map(|(x, y)| area.at(x, y));
    pen.fill(&corners, trim::VEIL);
    pen.path(&corners, Stroke::plain(palette::QUIET_TEXT.faded(0.6), 1.2));
}

pub fn draw_boss(painter: &mut Painter, area: Area, room: &RoomScene, health: &BossBar) {
    let Some(boss) = room.living_boss() else { return };
    let anchors = room.scene.run.boss.anchors;
    let color = if anchors > 0 { palette::WARD } else { palette::DANGER };
    let (pen, bar) = (&mut painter.pen, area.part(8.0, 23.0, area.size.x - 16.0, 10.0));
    trim::veil(pen, area);
    trim::bar(pen, bar, health.trail, palette::FLAME);
    trim::charge(pen, bar, health.share, color);
    trim::notch(pen, bar, 10, color);

    let state = match anchors {
        0 => format!("{:.0}%", (100.0 * health.share).ceil()),
        1 => "immune: destroy the last anchor".to_owned(),
        _ => format!("immune: destroy {anchors} anchors"),
    };
    let state = title(state, 15.0, color);
    let name = title(heading(&boss.title), 18.0, palette::TEXT);
    painter
        .write(area.at(12.0, 11.0), name.cut_to(area.size.x - state.width() - 36.0).flush_left());
    painter.write(area.at(area.size.x - 8.0, 12.0), state.flush_right());
}

pub fn draw_event(painter: &mut Painter, area: Area, room: &RoomScene) {
    let Some((event, spec)) = room.event().filter(|(event, _)| event.result.is_none()) else {
        return;
    };
    let left = spec.seconds + room.seconds_to(event.began);
    let (pen, bar) = (&mut painter.pen, area.part(8.0, 26.0, area.size.x - 16.0, 5.0));
    trim::veil(pen, area);
    trim::bar(pen, bar, left / spec.seconds, palette::EVENT);
    let name = title(heading(&spec.name), 16.0, palette::EVENT).cut_to(area.size.x / 2.0);
    let blurb =
        Label::new(&spec.blurb, 14.0, palette::TEXT).cut_to(area.size.x - name.width() - 32.0);
    painter.write(area.at(12.0, 12.0), name.flush_left());
    painter.write(area.at(area.size.x - 8.0, 12.0), blurb.flush_right());
}

pub fn draw_xp(painter: &mut Painter, area: Area, room: &RoomScene, glint: Fade) {
    let run = &room.scene.run;
    if run.level.is_none() {
        return;
    }
    let cost = room.content.levelling.cost(run.level_ups);
    let color = palette::XP.toward(Color::WHITE, 0.5 * glint.strength());
    let level = title(format!("LV {}", u32::from(run.level_ups) + 1), 17.0, color);
    let indent = level.width() + 12.0;
    trim::veil(&mut painter.pen, area);
    painter.write(area.at(5.0, 9.0), level.flush_left());
    let bar = area.part(indent, 6.0, area.size.x - indent - 6.0, 6.0);
    trim::bar(&mut painter.pen, bar, run.xp as f32 / cost.max(1) as f32, color);
    trim::notch(&mut painter.pen, bar, 10, palette::XP.faded(0.7));
}
