//! A room before its run. The bottom left corner is the chat's.

use ggez::graphics::Rect;
use hitstop_protocol::PicksPause;
use strum::VariantArray;

use super::parts::{FOOT, captioned, cell, inset, line, strip};
use super::{MenuPage, invite, options, roster};
use crate::connection::GameChoice;
use crate::menu::settings::OptionDial;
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
    line(&mut page, Rect::new(344.0, 50.0, 912.0, 24.0), status, 19.0);
    line(&mut page, Rect::new(344.0, 78.0, 912.0, 22.0), Words::left(next_run(room), ACCENT), 16.0);

    let side = Rect::new(856.0, 116.0, 400.0, 492.0);
    if room.invitation.is_some() {
        invite::offer_panel(&mut page, side, state, room);
    } else {
        let inside = captioned(&mut page, side, "THE NEXT RUN", ACCENT);
        for (row, &dial) in OptionDial::VARIANTS.iter().enumerate() {
            options::offer_dial(&mut page, strip(inside, 58.0 * row as f32, 48.0), state, dial);
        }
    }
    let foot = Rect { x: 344.0, w: 912.0, ..FOOT };
    if room.own.is_some() {
        let (label, color) = match (room.is_ready(), waits_for_others(room)) {
            (true, _) => ("NOT READY", CAUTION),
            (false, true) => ("READY", GO),
            (false, false) => ("START", GO),
        };
        page.offer(inset(foot, 512.0, 0.0), Look::button(label, color), Intent::ToggleReady);
        offer_ship(&mut page, state, room);
        // A host's first need is the invite, and a guest's is to be ready.
        if !matches!(state.plan(), Some(GameChoice::Host(_))) || room.guests > 0 {
            page.first_focus = Some(Intent::ToggleReady);
        }
    }
    roster::offer_panel(&mut page, Rect::new(344.0, 116.0, 492.0, 492.0), state, room);
    let buttons = [
        ("CHAT", ACCENT, Intent::OpenChat),
        ("LEAVE", STOP, Intent::AskToLeave { quits: false }),
        ("OPTIONS", ACCENT, Intent::OpenOptions),
    ];
    for (place, (label, color, intent)) in buttons.into_iter().enumerate() {
        page.offer(
            cell(inset(foot, 0.0, 420.0), [3, 1], 12.0, place),
            Look::button(label, color),
            intent,
        );
    }
    page
}

fn next_run(room: &RoomView) -> String {
    let pauses = match room.options.picks_pause {
        PicksPause::Alone => "",
        PicksPause::Always => " · Picks pause the fight",
        PicksPause::Never => " · Picks never pause the fight",
    };
    let rules = options::summary(room.options) + pauses;
    match room.resumed() {
        Some(run) => {
            format!("Continuing from {}. Its pilots get their ships back. {rules}", &*run.level)
        }
        None => rules,
    }
}

fn offer_ship(page: &mut MenuPage, state: &MenuState, room: &RoomView) {
    let (content, class) = (state.content(), state.chosen_ship());
    let name = heading(&content[class].name);
    let inside = captioned(page, [LEFT, 116.0, 300.0, 280.0], &name, ACCENT);
    page.show(strip(inside, 8.0, 116.0), Look::Portrait { content, class, color: ACCENT });
    let own = room.checkpoint.as_ref().and_then(|own| own.pilot);
    if let Some(pilot) = room.resumed().zip(own).and_then(|(run, own)| run.pilot(own)) {
        let content = state.content();
        for (place, (choice, _)) in pilot.cards(&content).take(18).enumerate() {
            let area = cell(strip(inside, 156.0, 54.0), [9, 2], 6.0, place);
            page.show(area, Look::Icon(content.clone(), choice));
        }
        return;
    }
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
        (_, false, false) if room.invitation.is_none() => "Start when you like.",
        (_, false, false) => "Start when you like. Friends can also join during the run.",
    }
}
