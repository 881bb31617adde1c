use ggez::graphics::Rect;
use hitstop_protocol::VERSION;

use super::MenuPage;
use super::parts::{FOOT, MARGIN, captioned, headed, inset, offer_back, offer_field, quiet, strip};
use crate::menu::settings::Recent;
use crate::menu::state::{Field, Intent, Lan, MenuState};
use crate::menu::widgets::{ACCENT, CAUTION, GO, Look, Words};
use crate::paint::{isolated, palette};

const ROW_HEIGHT: f32 = 44.0;
const ROW_PITCH: f32 = 52.0;

pub fn page(state: &MenuState) -> MenuPage {
    let mut page = headed("JOIN A GAME");
    let form = captioned(&mut page, [MARGIN, 116.0, 1160.0, 196.0], "WHERE TO", ACCENT);
    let first = strip(form, 0.0, 52.0);
    offer_field(&mut page, inset(first, 0.0, 392.0), state, Field::Server);
    let paste = Intent::Paste(Field::Server);
    page.offer(inset(first, 736.0, 216.0), Look::button("PASTE", ACCENT), paste);
    page.offer(inset(first, 912.0, 0.0), Look::button("JOIN", GO), Intent::Join);

    let second = strip(form, 76.0, 44.0);
    offer_field(&mut page, inset(second, 0.0, 812.0), state, Field::Room);
    if state.text_fields.text(Field::Room).trim().is_empty() {
        let hint = "On a public server, name a room to play only with friends.";
        page.show(strip(inset(second, 320.0, 0.0), 12.0, 20.0), quiet(hint));
    } else {
        let reading =
            if state.text_fields.is_invite_only { "Invited only" } else { "Anyone by name" };
        let dial = Look::Dial { label: "Who may join", reading: reading.into(), share: None };
        page.offer(inset(second, 320.0, 392.0), dial, Intent::ToggleInviteOnly);
    }

    offer_recent(&mut page, state);
    offer_lan(&mut page, state);
    offer_back(&mut page);
    page
}

fn offer_recent(page: &mut MenuPage, state: &MenuState) {
    let list = captioned(page, [MARGIN, 332.0, 570.0, 276.0], "RECENT", ACCENT);
    if state.recent.servers.is_empty() {
        page.show(list, quiet("The games that you join will be listed here."));
    }
    for (row, server) in state.recent.servers.iter().take(Recent::MAX).enumerate() {
        let room = server.room.as_ref().map_or("", |room| room.as_str());
        let note = Words::right(room, palette::QUIET_TEXT);
        offer_row(page, list, row, &server.label, note, Intent::JoinRecent(row));
    }
}

fn offer_lan(page: &mut MenuPage, state: &MenuState) {
    let list = captioned(page, [650.0, 332.0, 570.0, 276.0], "ON THIS NETWORK", ACCENT);
    match &state.lan {
        Lan::NotSearched => page.show(list, quiet("Search to list the servers near you.")),
        Lan::Searching => page.show(strip(list, 60.0, 56.0), Look::Spinner),
        Lan::Found(servers) if servers.is_empty() => {
            page.show(
                list,
                quiet("No server answered. A friend's hosted game needs its code or invite."),
            );
        }
        Lan::Found(servers) => {
            for (row, (address, status)) in servers.iter().take(Recent::MAX).enumerate() {
                let lock = if status.has_password { "password · " } else { "" };
                let seats = format!("{lock}{}/{} pilots", status.players, status.max_players);
                let note = if status.protocol.0 == VERSION {
                    Words::right(seats, palette::QUIET_TEXT)
                } else {
                    Words::right("another release", CAUTION)
                };
                let name = format!("{} ({})", isolated(&status.name), address.ip());
                offer_row(page, list, row, &name, note, Intent::JoinFound(*address));
            }
        }
    }
    page.offer(
        inset(FOOT, 780.0, 0.0),
        Look::button("SEARCH THIS NETWORK", ACCENT),
        Intent::SearchLan,
    );
}

fn offer_row(page: &mut MenuPage, list: Rect, row: usize, name: &str, note: Words, intent: Intent) {
    let area = strip(list, ROW_PITCH * row as f32, ROW_HEIGHT);
    page.offer(area, Look::Card { color: ACCENT, is_chosen: false }, intent);
    page.show(
        strip(inset(area, 20.0, 216.0), 11.0, 22.0),
        Look::Text(Words::left(name, palette::TEXT), 18.0),
    );
    page.show(strip(inset(area, 310.0, 16.0), 11.0, 22.0), Look::Text(note, 15.0));
}
