//! The invite, in the lobby and from the pause menu.

use ggez::graphics::Rect;

use super::parts::{MARGIN, captioned, headed, inset, offer_back, quiet, strip};
use super::{MenuPage, roster};
use crate::menu::state::{Intent, Invitation, MenuState, RoomView};
use crate::menu::widgets::{ACCENT, CAUTION, Look, Words};
use crate::paint::palette;

pub fn page(state: &MenuState, room: &RoomView) -> MenuPage {
    let mut page = headed("YOUR SQUAD");
    offer_panel(&mut page, Rect::new(700.0, 116.0, 520.0, 492.0), room);
    offer_back(&mut page);
    roster::offer_panel(&mut page, Rect::new(MARGIN, 116.0, 620.0, 492.0), state, room);
    page
}

pub fn offer_panel(page: &mut MenuPage, area: Rect, room: &RoomView) {
    let inside = captioned(page, area, "INVITE FRIENDS", ACCENT);
    let Invitation::Ready { invite, advice, is_limited } = &room.invitation else {
        page.show(strip(inside, 120.0, 56.0), Look::Spinner);
        let wait = Words::centred("Asking your router to let friends in…", palette::TEXT);
        return page.show(strip(inside, 200.0, 44.0), Look::Text(wait, 16.0));
    };
    let how = Words::left(
        "Send this to your friends. They press JOIN on the title screen, and paste it.",
        palette::TEXT,
    );
    page.show(strip(inside, 0.0, 44.0), Look::Text(how, 17.0));
    let frame = strip(inside, 54.0, 96.0);
    page.show(frame, Look::Card { color: palette::QUIET_TEXT, is_chosen: false });
    let code = Look::Text(Words::left(invite, ACCENT), 15.0);
    page.show(strip(inset(frame, 16.0, 12.0), 10.0, 78.0), code);
    page.offer(strip(inside, 164.0, 52.0), Look::button("COPY INVITE", ACCENT), Intent::CopyInvite);
    if *is_limited {
        let warning = Words::left("NOT OPEN TO THE INTERNET", CAUTION);
        page.show(strip(inside, 236.0, 17.0), Look::Heading(warning));
        page.show(
            strip(inside, 260.0, 176.0),
            Look::Text(Words::left(advice, palette::TEXT), 15.0),
        );
    } else {
        page.show(strip(inside, 236.0, 190.0), quiet(advice));
    }
}
