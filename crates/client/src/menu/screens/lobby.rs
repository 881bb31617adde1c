//! A room before its run. The bottom left corner is the chat's.

use ggez::graphics::Rect;

use super::parts::{FOOT, captioned, inset, strip};
use super::{MenuPage, invite, roster};
use crate::connection::GameChoice;
use crate::menu::state::{Intent, MenuState, RoomView};
use crate::menu::widgets::{ACCENT, CAUTION, GO, Look, STOP, Veil, Words};
use crate::paint::{heading, palette};

const LEFT: f32 = 24.0;

pub fn page(state: &MenuState, room: &RoomView) -> MenuPage {
    let mut page = MenuPage::new(Veil::Full);
    page.show([LEFT, 48.0, 300.0, 44.0], Look::Heading(Words::left("LOBBY", ACCENT)));
    let status = match room.countdown {
        Some(seconds) => {
            Words::left(format!("The run starts in {seconds} s, ready or not."), CAUTION)
        }
        None => Words::left(status(room), palette::TEXT),
    };
    page.show([344.0, 62.0, 900.0, 24.0], Look::Text(status, 19.0));

    invite::offer_panel(&mut page, Rect::new(856.0, 116.0, 400.0, 492.0), state, room);
    let foot = Rect { x: 344.0, w: 912.0, ..FOOT };
    if room.own.is_some() {
        let (label, color) = match (room.is_ready(), waits_for_others(room)) {
            (true, _) => ("NOT READY", CAUTION),
            (false, true) => ("READY", GO),
            (false, false) => ("START", GO),
        };
        page.offer(inset(foot, 512.0, 0.0), Look::button(label, color), Intent::ToggleReady);
        offer_ship(&mut page, state);
        // A host's first need is the invite, and a guest's is to be ready.
        if !matches!(state.plan(), Some(GameChoice::Host(_))) || room.guests > 0 {
            page.first_focus = Some(Intent::ToggleReady);
        }
    }
    roster::offer_panel(&mut page, Rect::new(344.0, 116.0, 492.0, 492.0), state, room);
    page.offer(inset(foot, 0.0, 676.0), Look::button("CHAT", ACCENT), Intent::OpenChat);
    let leave = Intent::AskToLeave { quits: false };
    page.offer(inset(foot, 256.0, 420.0), Look::button("LEAVE", STOP), leave);
    page
}

fn offer_ship(page: &mut MenuPage, state: &MenuState) {
    let (content, class) = (state.content(), state.chosen_ship());
    let name = heading(&content[class].name);
    let inside = captioned(page, [LEFT, 116.0, 300.0, 280.0], &name, ACCENT);
    page.show(strip(inside, 8.0, 116.0), Look::Portrait { content, class, color: ACCENT });
    let change = Intent::OpenHangar { launches: false };
    page.offer(strip(inside, 162.0, 46.0), Look::button("CHANGE SHIP", ACCENT), change);
}

fn waits_for_others(room: &RoomView) -> bool {
    let members = room.pilots.iter().map(|pilot| &pilot.member);
    members.filter(|it| room.own != Some(it.ship)).any(|it| !it.is_ready && !it.is_away)
}

fn status(room: &RoomView) -> &'static str {
    match (room.own, room.is_ready(), waits_for_others(room)) {
        (None, ..) => "You are watching. The run starts when every pilot is ready.",
        (_, true, _) => "Waiting for the others to be ready…",
        (_, false, true) => "The run starts when every pilot is ready.",
        (_, false, false) => "Start when you like. Friends can also join during the run.",
    }
}
