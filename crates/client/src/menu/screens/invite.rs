//! The code and the invite, in the lobby and from the pause menu.

use ggez::graphics::Rect;

use super::parts::{MARGIN, captioned, headed, inset, offer_back, offer_dial, strip};
use super::{MenuPage, roster};
use crate::connection::{GameChoice, Invitation};
use crate::menu::settings::Dial;
use crate::menu::state::{Intent, MenuState, RoomView};
use crate::menu::widgets::{ACCENT, CAUTION, Look, Words};
use crate::paint::{Label, palette};

const CODE_HEIGHT: f32 = 38.0;

pub fn page(state: &MenuState, room: &RoomView) -> MenuPage {
    let mut page = headed("YOUR SQUAD");
    offer_panel(&mut page, Rect::new(700.0, 116.0, 520.0, 492.0), state, room);
    offer_back(&mut page);
    roster::offer_panel(&mut page, Rect::new(MARGIN, 116.0, 620.0, 492.0), state, room);
    page
}

pub fn offer_panel(page: &mut MenuPage, area: Rect, state: &MenuState, room: &RoomView) {
    let inside = captioned(page, area, "INVITE FRIENDS", ACCENT);
    let Some(invitation) = &room.invitation else { return };
    offer_way_in(page, inside, invitation);

    let (mut advice, mut color) = (strip(inside, 222.0, 156.0), palette::QUIET_TEXT);
    if invitation.is_limited {
        let warning = Words::left("NOT OPEN TO THE INTERNET", CAUTION);
        page.show(strip(advice, 0.0, 17.0), Look::Heading(warning));
        (advice, color) = (strip(advice, 22.0, advice.h - 22.0), palette::TEXT);
    }
    let height = if invitation.is_limited { 14.0 } else { 15.0 };
    page.show(advice, Look::Text(Words::left(&invitation.advice, color), height));

    if matches!(state.plan(), Some(GameChoice::Host(_))) && !state.has_distant_guest() {
        offer_dial(page, strip(inside, 386.0, 40.0), state, "Open to", Dial::LanOnly);
    }
}

fn offer_way_in(page: &mut MenuPage, inside: Rect, invitation: &Invitation) {
    let (frame, buttons) = (strip(inside, 54.0, 96.0), strip(inside, 162.0, 48.0));
    let copy_invite = Look::button("COPY INVITE", ACCENT);
    page.show(frame, Look::Card { color: palette::QUIET_TEXT, is_chosen: false });
    let how = match (invitation.code, &invitation.invite) {
        (Some(code), _) => {
            // A code of wide letters must not wrap.
            let width = Label::new(code.to_string(), CODE_HEIGHT, ACCENT).width();
            let height = CODE_HEIGHT * ((frame.w - 32.0) / width).min(1.0);
            page.show(frame, Look::Text(Words::centred(code.to_string(), ACCENT), height.floor()));
            let half = buttons.w / 2.0 + 5.0;
            page.offer(
                inset(buttons, 0.0, half),
                Look::button("COPY CODE", ACCENT),
                Intent::CopyCode,
            );
            page.offer(inset(buttons, half, 0.0), copy_invite, Intent::CopyInvite);
            "Tell your friends this code. They press JOIN on the title screen, and type it."
        }
        (None, Some(invite)) => {
            let invite = Look::Text(Words::left(invite, ACCENT), 15.0);
            page.show(strip(inset(frame, 16.0, 12.0), 10.0, 78.0), invite);
            page.offer(buttons, copy_invite, Intent::CopyInvite);
            "Send this to your friends. They press JOIN on the title screen, and paste it."
        }
        (None, None) => return page.show(strip(frame, 20.0, 56.0), Look::Spinner),
    };
    page.show(strip(inside, 0.0, 44.0), Look::Text(Words::left(how, palette::TEXT), 17.0));
}
