use ggez::graphics::Rect;

use super::MenuPage;
use super::parts::strip;
use crate::menu::controls::{Device, PlayerAction};
use crate::menu::state::{Intent, MenuState, RoomStage, RoomView};
use crate::menu::widgets::{ACCENT, CAUTION, GO, Look, STOP, Veil, Words};
use crate::paint::palette;

const MENU: Rect = Rect::new(460.0, 236.0, 360.0, 0.0);
const REFERENCE: Rect = Rect::new(210.0, 236.0, 220.0, 0.0);
/// For what a gamepad has no button for.
const ACTIONS: Rect = Rect::new(850.0, 236.0, 220.0, 0.0);

pub fn page(state: &MenuState, room: &RoomView) -> MenuPage {
    let mut page = MenuPage::new(Veil::Full);
    let warning = warning(state, room);
    let is_paused = warning.is_none() && room.stage == RoomStage::Fight;
    let heading = Words::centred(if is_paused { "PAUSED" } else { "MENU" }, ACCENT);
    page.show([240.0, 110.0, 800.0, 64.0], Look::Heading(heading));
    let line = match warning {
        Some(warning) => Words::centred(warning, CAUTION),
        None => {
            Words::centred(if is_paused { "Time stands still." } else { "" }, palette::QUIET_TEXT)
        }
    };
    page.show([140.0, 184.0, 1000.0, 24.0], Look::Text(line, 19.0));

    let can_invite = room.invitation.is_some();
    let entries = [
        Some(("RESUME", GO, Intent::Back)),
        can_invite.then_some(("SQUAD AND INVITE", ACCENT, Intent::OpenInvite)),
        room.own.map(|_| ("CHANGE SHIP", ACCENT, Intent::OpenHangar { launches: false })),
        (state.device == Device::Pad).then_some(("CHAT", ACCENT, Intent::OpenChat)),
        Some(("SETTINGS", ACCENT, Intent::OpenSettings)),
        Some(("LEAVE TO TITLE", STOP, Intent::AskToLeave { quits: false })),
        Some(("QUIT", STOP, Intent::AskToLeave { quits: true })),
    ];
    for (row, (label, color, intent)) in entries.into_iter().flatten().enumerate() {
        page.offer(strip(MENU, 66.0 * row as f32, 52.0), Look::button(label, color), intent);
    }
    let has_build = room.ship.is_some() && room.stage != RoomStage::Lobby;
    let reference = [
        has_build.then_some(("BUILD", Intent::OpenBuild)),
        Some(("CODEX", Intent::OpenCodex)),
        Some(("PROFILE", Intent::OpenProfile)),
    ];
    for (row, (label, intent)) in reference.into_iter().flatten().enumerate() {
        page.offer(strip(REFERENCE, 66.0 * row as f32, 52.0), Look::button(label, ACCENT), intent);
    }
    if state.device == Device::Pad && room.own.is_some() && room.stage == RoomStage::Fight {
        let cards = [
            ("REROLL", PlayerAction::Reroll),
            ("BANISH", PlayerAction::Banish),
            ("SKIP", PlayerAction::Skip),
        ];
        let actions = [("PING", PlayerAction::Ping)]
            .into_iter()
            .chain(cards.into_iter().filter(|_| room.has_offer));
        for (row, (label, action)) in actions.enumerate() {
            page.offer(
                strip(ACTIONS, 66.0 * row as f32, 52.0),
                Look::button(label, ACCENT),
                Intent::Act(action),
            );
        }
    }
    page
}

/// `None` if nothing can hurt the player. A pause that is sure to come is taken as come.
fn warning(state: &MenuState, room: &RoomView) -> Option<&'static str> {
    match (room.own, &room.name) {
        _ if room.is_paused || room.stage != RoomStage::Fight => None,
        (None, _) => Some("The fight goes on: a spectator cannot pause it."),
        _ if state.is_alone() => None,
        (_, Some(_)) => Some("The fight goes on until every pilot pauses."),
        (_, None) => Some("The fight goes on: a public room cannot be paused."),
    }
}
