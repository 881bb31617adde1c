//! The page of each screen, laid out in 1280 × 720.

mod binding;
mod build;
mod challenges;
mod codex;
mod controls;
mod dialogs;
mod hangar;
mod invite;
mod join;
mod keyboard;
mod lobby;
mod options;
mod parts;
mod pause;
mod pilot_row;
mod profile;
mod replays;
mod results;
mod roster;
mod saved_runs;
mod settings;
mod title;

pub use self::challenges::reward;
pub use self::hangar::SHIPS_SHOWN;
pub use self::keyboard::character_at;
pub use self::replays::REPLAYS_SHOWN;
use crate::menu::controls::{PlayerAction, names};
use crate::menu::state::{Intent, MenuState, RoomStage, Screen};
use crate::menu::widgets::{self, ACCENT, CAUTION, Look, Veil, Words};
use crate::paint::{Label, palette};

type MenuPage = widgets::Page<Intent>;

/// Someone who starts straight into a run sees a file's trouble for this long.
const TROUBLE_SECONDS: f32 = 12.0;

pub fn page(state: &MenuState) -> MenuPage {
    let mut page = match (state.screen(), &state.room) {
        (Screen::Title, _) => title::page(state),
        (Screen::Hangar { launches }, _) => hangar::page(state, *launches),
        (Screen::Join, _) => join::page(state),
        (Screen::Connecting, _) => dialogs::connecting(state),
        (Screen::Password { was_wrong }, _) => dialogs::password(state, *was_wrong),
        (Screen::KeyChanged { expected, found }, _) => dialogs::key_changed(*expected, *found),
        (Screen::Refused(reason), _) => dialogs::refused(state, reason),
        (Screen::Disconnected(reason), _) => dialogs::disconnected(state, reason),
        (Screen::HostLeft, _) => dialogs::host_left(state),
        (Screen::ConfirmTakeOver, _) => dialogs::confirm_take_over(state),
        (Screen::ConfirmDiscard(index), _) => dialogs::confirm_discard(*index),
        (Screen::Options, _) => options::page(state),
        (Screen::Profile, _) => profile::page(state),
        (Screen::Codex, _) => codex::page(state),
        (Screen::SavedRuns, _) => saved_runs::page(state),
        (Screen::Build, Some(room)) => build::page(room),
        (Screen::Results, Some(room)) => results::page(state, room),
        (Screen::Chat, Some(room)) if room.stage == RoomStage::Results => {
            inert(results::page(state, room))
        }
        (Screen::Reconnecting, Some(room)) => dialogs::reconnecting(state, room.reconnection),
        (Screen::ConfirmKick(ship, name), Some(room)) => {
            dialogs::confirm_kick(*ship, name, room.is_leader())
        }
        (Screen::ConfirmLeave { quits }, Some(room)) => dialogs::confirm_leave(room, *quits),
        (Screen::Replays, _) => replays::page(state),
        (Screen::Settings, _) => settings::page(state),
        (Screen::Controls, _) => controls::page(state),
        (Screen::Binding(action), _) => binding::page(state, *action),
        (Screen::Rebind(rebinding), _) => binding::waiting(*rebinding),
        (Screen::ConfirmRebind(rebinding, button), _) => {
            binding::confirm(state, *rebinding, *button)
        }
        (Screen::Keyboard(field), _) => keyboard::page(state, *field),
        (Screen::Lobby, Some(room)) => lobby::page(state, room),
        (Screen::Chat, Some(room)) if room.stage == RoomStage::Lobby => {
            inert(lobby::page(state, room))
        }
        (Screen::Pause, Some(room)) => pause::page(state, room),
        (Screen::Invite, Some(room)) => invite::page(state, room),
        (Screen::Fight, Some(room)) if room.can_watch => watching(state),
        _ => MenuPage::new(Veil::None),
    };
    show_trouble(&mut page, state);
    // In a fight the HUD has a place for it.
    if let Some(notice) = state.notice().filter(|_| page.veil != Veil::None) {
        let width = (Label::new(notice, 18.0, palette::TEXT).width() + 60.0).min(1200.0);
        let area = [640.0 - width / 2.0, 8.0, width, 38.0];
        page.show(area, Look::Card { color: ACCENT, is_chosen: true });
        page.show(area, Look::Text(Words::centred(notice, palette::TEXT), 18.0));
    }
    page
}

fn inert(mut page: MenuPage) -> MenuPage {
    page.widgets.iter_mut().for_each(|widget| widget.intent = None);
    MenuPage { first_focus: None, ..page }
}

fn watching(state: &MenuState) -> MenuPage {
    let mut page = MenuPage::new(Veil::None);
    let buttons = names(
        &state.settings.controls,
        &state.key_names,
        PlayerAction::WatchNext,
        parts::keys_or_pad(state),
    );
    if !buttons.is_empty() {
        let words = Words::centred(format!("{buttons}: watch the next ship"), palette::TEXT);
        page.show([340.0, 480.0, 600.0, 22.0], Look::Text(words, 17.0));
    }
    page
}

fn show_trouble(page: &mut MenuPage, state: &MenuState) {
    let troubles = [&state.progress.trouble, &state.trouble];
    let trouble = troubles.into_iter().flatten().cloned().collect::<Vec<_>>().join("\n");
    let [x, y, width, height] = match state.screen() {
        _ if trouble.is_empty() => return,
        Screen::Title => [640.0, 60.0, 600.0, 118.0],
        Screen::Settings | Screen::SavedRuns => [400.0, 6.0, 820.0, 100.0],
        Screen::Fight | Screen::Lobby if state.seconds < TROUBLE_SECONDS => {
            [340.0, 420.0, 600.0, 118.0]
        }
        _ => return,
    };

    page.show([x, y, width, height], Look::Panel(CAUTION));
    let words = Words::centred(trouble, CAUTION);
    page.show([x + 22.0, y + 11.0, width - 44.0, height - 22.0], Look::Text(words, 15.0));
}
