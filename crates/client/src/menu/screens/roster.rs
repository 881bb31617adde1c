//! The pilots in a room.

use ggez::graphics::Rect;
use hitstop_protocol::Member;

use super::MenuPage;
use super::parts::{captioned, inset, strip};
use crate::menu::state::{Intent, MenuState, RoomStage, RoomView, RosterRow};
use crate::menu::widgets::{ACCENT, CAUTION, GO, Look, STOP, Words};
use crate::paint::{heading, isolated, palette};

/// Up to this many get a full row each. More stand in two columns.
const FULL_ROWS: usize = 8;

pub fn offer_panel(page: &mut MenuPage, area: Rect, state: &MenuState, room: &RoomView) {
    let list = captioned(page, area, &format!("PILOTS: {}", room.pilots.len()), ACCENT);
    let is_crowded = room.pilots.len() > FULL_ROWS;
    let (rows, width) = if is_crowded { (16, list.w / 2.0 - 4.0) } else { (FULL_ROWS, list.w) };
    let pitch = (list.h + 6.0) / rows as f32;
    for (index, pilot) in room.pilots.iter().enumerate() {
        let (x, y) = ((index / rows) as f32 * (width + 8.0), (index % rows) as f32 * pitch);
        let mut row = Rect::new(list.x + x, list.y + y, width, pitch - 5.0);
        let ship = pilot.member.ship;
        if room.can_kick(ship) {
            let kick = strip(inset(row, row.w - 62.0, 0.0), row.h * 0.1, row.h * 0.8);
            page.offer(
                kick,
                Look::button(if room.is_leader() { "KICK" } else { "VOTE" }, STOP),
                Intent::AskToKick(ship),
            );
            row.w -= 70.0;
        }

        if is_crowded {
            let mark = if pilot.member.is_ready { "✓ " } else { "· " };
            let name =
                Words::left(format!("{mark}{}", isolated(&pilot.member.name)), palette::seat(ship));
            page.show(inset(row, 0.0, 40.0), Look::Text(name, 15.0));
            let path = Words::right(way_in(&pilot.member), palette::QUIET_TEXT);
            page.show(row, Look::Text(path, 13.0));
        } else {
            show_row(page, row, state, room, pilot);
        }
    }
    if room.pilots.len() < FULL_ROWS && room.invitation.is_some() {
        let below = pitch * room.pilots.len() as f32;
        let words = Words::centred("Friends appear here as they join.", palette::QUIET_TEXT);
        page.show(strip(list, below + 14.0, 20.0), Look::Text(words, 16.0));
    }
}

fn way_in(member: &Member) -> &'static str {
    if member.is_wingman { "bot" } else { member.path.name() }
}

fn show_row(page: &mut MenuPage, row: Rect, state: &MenuState, room: &RoomView, pilot: &RosterRow) {
    let (member, content) = (&pilot.member, state.content());
    let (color, is_own) = (palette::seat(member.ship), room.own == Some(member.ship));
    page.show(row, Look::Card { color, is_chosen: false });

    let ship = pilot.class.map(|class| heading(&content[class].name));
    let (leader, you) = (member.is_leader.then_some("leader"), is_own.then_some("you"));
    let notes = [ship.as_deref(), leader, you, Some(way_in(member))];
    let notes = notes.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let words = inset(row, 58.0, 92.0);
    page.show(strip(words, 4.0, 22.0), Look::Text(Words::left(member.name.as_str(), color), 18.0));
    page.show(strip(words, 26.0, 17.0), Look::Text(Words::left(notes, palette::QUIET_TEXT), 14.0));
    if let Some(class) = pilot.class {
        page.show(
            [row.x + 16.0, row.y + 9.0, 28.0, 28.0],
            Look::Portrait { content, class, color },
        );
    }
    let state = match (member.is_away, room.stage, member.is_ready) {
        (true, ..) => Words::right("AWAY", CAUTION),
        (_, RoomStage::Lobby | RoomStage::Results, true) => Words::right("READY", GO),
        (_, RoomStage::Lobby | RoomStage::Results, _) if !member.is_in_lobby => {
            Words::right("AT THE RESULTS", palette::QUIET_TEXT)
        }
        (_, RoomStage::Lobby, false) => Words::right("NOT READY", palette::QUIET_TEXT),
        _ => return,
    };
    page.show(strip(inset(row, 0.0, 14.0), row.h / 2.0 - 8.0, 16.0), Look::Heading(state));
}
