//! The screens that say one thing, and offer a way or two on.

use ggez::graphics::{Color, Rect};
use hitstop_join::DisconnectReason;
use hitstop_net::Fingerprint;
use hitstop_protocol::{Name, ShipId};

use super::MenuPage;
use super::parts::{inset, offer_field, strip};
use crate::connection::GameChoice;
use crate::menu::state::{Field, Intent, MenuState, Reconnection, RoomView};
use crate::menu::widgets::{ACCENT, CAUTION, GO, Look, STOP, Veil, Words};
use crate::paint::{isolated, palette};

const PANEL: Rect = Rect::new(270.0, 196.0, 740.0, 328.0);
/// The area between the heading and the buttons.
pub const BODY: Rect = Rect::new(310.0, 296.0, 660.0, 126.0);
const MAX_BUTTON_WIDTH: f32 = 280.0;

const TAKE_OVER: &str = "CONTINUE AS HOST";

type DialogButton = (&'static str, Color, Intent);
pub const CANCEL: DialogButton = ("CANCEL", ACCENT, Intent::Back);

pub fn connecting(state: &MenuState) -> MenuPage {
    let heading = if is_joining(state) { "CONNECTING" } else { "STARTING" };
    let mut page = dialog(heading, ACCENT, "", &[CANCEL]);
    page.show(strip(BODY, 20.0, 72.0), Look::Spinner);
    page
}

pub fn password(state: &MenuState, was_wrong: bool) -> MenuPage {
    let (heading, color) =
        if was_wrong { ("WRONG PASSWORD", CAUTION) } else { ("PASSWORD", ACCENT) };
    let words = "This server needs a password. Its host can give it to you.";
    let mut page = dialog(heading, color, "", &[CANCEL, ("JOIN", GO, Intent::SendPassword)]);
    say_above(&mut page, words);
    let row = strip(inset(BODY, 40.0, 40.0), 52.0, 48.0);
    offer_field(&mut page, inset(row, 0.0, 160.0), state, Field::Password);
    let paste = Intent::Paste(Field::Password);
    page.offer(inset(row, 436.0, 0.0), Look::button("PASTE", ACCENT), paste);
    page.first_focus = Some(Intent::Edit(Field::Password));
    page
}

pub fn key_changed(expected: Fingerprint, found: Fingerprint) -> MenuPage {
    let words = "This server was reinstalled since your last visit, or is an impostor. Trust it only \
                 if its host confirms the new key.";
    let trust = ("TRUST THE NEW KEY", STOP, Intent::Trust(found));
    let mut page = dialog("THE SERVER HAS A NEW KEY", CAUTION, "", &[CANCEL, trust]);
    say_above(&mut page, words);
    for (below, key) in [(66.0, format!("was {expected}")), (90.0, format!("now {found}"))] {
        page.show(strip(BODY, below, 22.0), Look::Text(Words::centred(key, CAUTION), 17.0));
    }
    page
}

pub fn refused(state: &MenuState, reason: &str) -> MenuPage {
    failure(if is_joining(state) { "CANNOT JOIN" } else { "CANNOT START" }, reason)
}

pub fn disconnected(state: &MenuState, reason: &str) -> MenuPage {
    let mut page = failure("DISCONNECTED", reason);
    if state.last_run.is_some() {
        page.offer([490.0, 540.0, 300.0, 52.0], Look::button(TAKE_OVER, ACCENT), Intent::TakeOver);
    }
    page
}

fn failure(heading: &str, reason: &str) -> MenuPage {
    let answers = [("BACK", ACCENT, Intent::Back), ("RETRY", GO, Intent::Retry)];
    MenuPage { first_focus: Some(Intent::Retry), ..dialog(heading, STOP, reason, &answers) }
}

pub fn host_left(state: &MenuState) -> MenuPage {
    let back = ("BACK", ACCENT, Intent::Back);
    match take_over_words(state) {
        Some(words) => {
            dialog("THE HOST HAS LEFT", ACCENT, &words, &[back, (TAKE_OVER, GO, Intent::TakeOver)])
        }
        None => {
            dialog("THE GAME HAS ENDED", ACCENT, &DisconnectReason::HostLeft.to_string(), &[back])
        }
    }
}

pub fn confirm_take_over(state: &MenuState) -> MenuPage {
    let answers = [("KEEP WAITING", ACCENT, Intent::Back), (TAKE_OVER, GO, Intent::TakeOver)];
    dialog("CONTINUE AS HOST?", ACCENT, &take_over_words(state).unwrap_or_default(), &answers)
}

fn take_over_words(state: &MenuState) -> Option<String> {
    Some(format!(
        "One of you can host this run from the start of {}. The others join with the new code or invite, \
         and get their ships back.",
        &*state.last_run.as_ref()?.checkpoint.level
    ))
}

pub fn confirm_discard(index: usize) -> MenuPage {
    let words = "Its checkpoint is deleted. What it has earned stays in your profile.";
    dialog(
        "DISCARD THIS RUN?",
        CAUTION,
        words,
        &[CANCEL, ("DISCARD", STOP, Intent::Discard(index))],
    )
}

pub fn confirm_leave(room: &RoomView, quits: bool) -> MenuPage {
    let guests = match room.guests {
        1 => "your guest".to_owned(),
        count => format!("your {count} guests"),
    };
    let mut words = format!("You are the host. If you go, the game ends for {guests} too.");
    if room.checkpoint.as_ref().is_some_and(|own| own.checkpoint.outcome.is_none()) {
        words += " Any of you can continue the run from the start of this level.";
    }
    let answers = [("STAY", GO, Intent::Back), ("END THE GAME", STOP, Intent::Leave { quits })];
    dialog("END THE GAME FOR ALL?", CAUTION, &words, &answers)
}

pub fn confirm_kick(ship: ShipId, name: &Name, is_leader: bool) -> MenuPage {
    let (heading, condition, answer) = match is_leader {
        true => ("KICK THIS PILOT?", "", "KICK"),
        false => (
            "VOTE TO KICK THIS PILOT?",
            " if most of the others vote for it within a minute",
            "VOTE",
        ),
    };
    let words = format!("{} will be removed from this room{condition}.", isolated(name));
    dialog(heading, CAUTION, &words, &[CANCEL, (answer, STOP, Intent::Kick(ship))])
}

/// A banner, which leaves the last picture in view. Cancel has no focus at first, so that a player
/// who is still pressing Boost does not give up their ship by it.
pub fn reconnecting(state: &MenuState, reconnection: Option<Reconnection>) -> MenuPage {
    let words = reconnection.map_or("Fetching the fight…".to_owned(), |it| {
        let cause = if it.was_told { "The server has stopped." } else { "No answer." };
        format!("{cause} Trying for another {}:{:02}.", it.seconds_left / 60, it.seconds_left % 60)
    });
    let mut page = MenuPage::new(Veil::None);
    let can_take_over = state.last_run.is_some() && reconnection.is_some();
    page.show(
        [290.0, 150.0, 700.0, if can_take_over { 160.0 } else { 96.0 }],
        Look::Panel(CAUTION),
    );
    if can_take_over {
        let words =
            Words::left("If it stays silent, you can take over the run.", palette::QUIET_TEXT);
        page.show([320.0, 251.0, 350.0, 22.0], Look::Text(words, 16.0));
        page.offer([684.0, 238.0, 280.0, 48.0], Look::button(TAKE_OVER, GO), Intent::AskToTakeOver);
    }
    page.show([320.0, 174.0, 48.0, 48.0], Look::Spinner);
    page.show([394.0, 168.0, 400.0, 30.0], Look::Heading(Words::left("RECONNECTING", CAUTION)));
    let words = Words::left(words, palette::TEXT);
    page.show([394.0, 204.0, 410.0, 22.0], Look::Text(words, 16.0));
    page.offer([812.0, 174.0, 152.0, 48.0], Look::button("CANCEL", ACCENT), Intent::Back);
    MenuPage { first_focus: None, ..page }
}

/// Leaves the rest of the body free.
pub fn say_above(page: &mut MenuPage, words: &str) {
    page.show(strip(BODY, -6.0, 50.0), Look::Text(Words::centred(words, palette::TEXT), 19.0));
}

fn is_joining(state: &MenuState) -> bool {
    matches!(state.plan(), Some(GameChoice::Join(_)))
}

/// The first answer has the focus.
pub fn dialog(heading: &str, color: Color, words: &str, answers: &[DialogButton]) -> MenuPage {
    let mut page = MenuPage::new(Veil::Full);
    page.show(PANEL, Look::Panel(color));
    page.show(strip(BODY, -66.0, 38.0), Look::Heading(Words::centred(heading, color)));
    page.show(BODY, Look::Text(Words::centred(words, palette::TEXT), 19.0));
    let pitch = ((BODY.w + 20.0) / answers.len() as f32).min(MAX_BUTTON_WIDTH + 20.0);
    let left = PANEL.center().x - (pitch * answers.len() as f32 - 20.0) / 2.0;
    for (column, &(label, color, intent)) in answers.iter().enumerate() {
        let area = [left + pitch * column as f32, 440.0, pitch - 20.0, 52.0];
        page.offer(area, Look::button(label, color), intent);
    }
    page
}
