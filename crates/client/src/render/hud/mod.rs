//! What is drawn over the world, in units that neither scroll nor shake.
//!
//! `layout` gives each panel an area. `space` then fits the pointers between the panels.

mod advice;
mod area;
mod banners;
mod brackets;
mod cards;
mod chat;
mod condition;
mod freeze_marks;
mod gauges;
pub mod icons;
mod layout;
mod loadout;
mod minimap;
mod net_graph;
mod notices;
mod player;
mod pointers;
mod progress;
mod results;
mod score;
mod signs;
mod space;
mod squad;
mod trim;

use glam::Vec2;
use hitstop_protocol::state::RunPhase;

use self::advice::Advice;
use self::area::Area;
use self::banners::Banner;
pub use self::cards::card_at;
pub use self::chat::draw_chat;
use self::layout::Layout;
use self::notices::Notices;
pub use self::player::{HudPlayer, Prompts};
use self::space::Space;
use crate::paint::{Camera, Painter};
use crate::view::play::Play;
use crate::view::room::RoomScene;

/// Draws nothing while the squad gathers, which is the lobby's time.
pub fn draw(painter: &mut Painter, play: &Play, world: &Camera, player: &HudPlayer) {
    let Some(room) = &play.room else { return };
    let layout = Layout::of(painter.camera.size());
    // In the narrow layout a part gives way to a more pressing one.
    let decision = match room.has_ended() {
        true => Some(layout.results),
        false => room.offer.as_ref().map(|_| layout.cards),
    };
    let net_graph =
        Some(layout.net_graph).filter(|&it| player.shows_net_graph && is_clear(it, decision));
    match room.scene.run.phase {
        RunPhase::Gathering => return,
        RunPhase::Fighting { .. } => {
            draw_fight(painter, (&layout, net_graph), play, room, world, player)
        }
        RunPhase::Ended { .. } if player.shows_results => {
            results::draw(painter, layout.results, room)
        }
        RunPhase::Ended { .. } => {}
    }
    if let Some(ship) = room.own_ship()
        && is_clear(layout.loadout, decision)
        && is_clear(layout.loadout, net_graph)
    {
        let cursor = player.cursor.map(|pixel| painter.camera.point_at(pixel));
        loadout::draw(painter, layout.loadout, &ship.build, &room.content, &play.effects, cursor);
    }
    draw_chat(painter, &play.chat, player.chat_draft);
    if let Some(area) = net_graph {
        net_graph::draw(painter, area, &play.readings, room);
    }
}

fn is_clear(area: Area, other: Option<Area>) -> bool {
    other.is_none_or(|other| !other.overlaps(area))
}

fn draw_fight(
    painter: &mut Painter,
    (layout, net_graph): (&Layout, Option<Area>),
    play: &Play,
    room: &RoomScene,
    world: &Camera,
    player: &HudPlayer,
) {
    let (effects, content) = (&play.effects, &room.content);
    let banner = Banner::most_pressing(room, (effects, play.countdown), player);
    let (notices, advice) =
        (Notices::of(room, player, layout.notices), Advice::of(room, &play.hints));
    let panels = [
        Some(layout.gauges),
        Some(squad::extent(layout.squad, room)),
        chat::extent(layout.chat, &play.chat, player.chat_draft),
        Some(layout.clock),
        (room.living_boss().is_some() || room.scene.run.running_event().is_some())
            .then_some(layout.boss),
        notices.extent(layout.notices),
        room.offer.as_ref().map(|_| layout.cards),
        Some(layout.xp),
        Some(layout.score),
        Some(layout.minimap),
        net_graph,
        room.own_ship().map(|ship| loadout::extent(layout.loadout, &ship.build, content)),
    ];
    let mut space = Space::new(painter.camera.size(), panels.into_iter().flatten().collect());
    // These stand in the open, so pointers go past them, and only captions give way.
    let around_ship = Area::around(painter.camera.centre(), Vec2::splat(2.0 * brackets::RADIUS));
    let in_the_open = [
        Some(around_ship),
        banner.as_ref().map(|it| it.extent(layout.banner)),
        advice.map(|advice| advice.area(layout)),
    ];
    in_the_open.into_iter().flatten().for_each(|area| _ = space.claim(area));

    if is_clear(layout.minimap, net_graph) {
        minimap::draw(&mut painter.pen, layout.minimap, room, effects, world);
        room.own_ship().into_iter().for_each(|it| score::draw(painter, layout.score, &it.tally));
    }
    progress::draw_clock(painter, layout.clock, room);
    progress::draw_boss(painter, layout.boss, room, &play.boss_bar);
    progress::draw_event(painter, layout.boss, room);
    progress::draw_xp(painter, layout.xp, room, effects.xp_glint);
    if let Some(ship) = room.own_ship() {
        gauges::draw(painter, layout.gauges, ship, content);
        if ship.vitals.is_flying() {
            let centre = painter.camera.point_at(world.pixel_of(ship.flight.position));
            brackets::draw(&mut painter.pen, centre, ship, content);
        }
    }
    pointers::draw(painter, space, room, effects, world);
    squad::draw(painter, layout.squad, room, effects);

    notices.draw(painter, layout.notices);
    if let Some(banner) = banner {
        banner.draw(painter, layout.banner);
    }
    if let Some(advice) = advice {
        advice.draw(painter, layout, room, player.prompts);
    }
    if let Some(offer) = &room.offer {
        cards::draw(painter, layout.cards, offer, room, player);
    }
}

#[cfg(test)]
mod tests;
