//! What each intent does.

use std::mem;

use glam::IVec2;
use hitstop_protocol::{Name, ShipClass};

use super::{Call, Field, Flow, Intent, Invitation, Lan, Paste, Request, Screen, Stage};
use crate::controls::Bindings;
use crate::screens::{REPLAYS_SHOWN, SHIPS_SHOWN};
use crate::seat::{LocalGame, Order, Plan, Visit};
use crate::sound::MenuSound;

impl Flow {
    /// The window's close button.
    pub fn ask_to_quit(&mut self) {
        if *self.screen() == (Screen::ConfirmLeave { quits: true }) {
            self.act(Intent::Leave { quits: true });
        } else {
            self.act(Intent::AskToLeave { quits: true });
        }
    }

    pub(super) fn act(&mut self, intent: Intent) {
        self.sound(if intent == Intent::Back { MenuSound::Back } else { MenuSound::Confirm });
        match intent {
            Intent::Back => self.go_back(),
            Intent::Edit(_) => {}
            Intent::Turn(dial) => dial.turn(&mut self.settings, 1),
            Intent::Paste(field) => {
                self.paste = Some(Paste { then_submits: false });
                self.request(Request::Paste(field));
            }
            Intent::OpenHangar { launches } => {
                self.first_ship_shown =
                    usize::from(self.chosen_ship().0) / SHIPS_SHOWN * SHIPS_SHOWN;
                self.open(Screen::Hangar { launches });
            }
            Intent::OpenJoin => self.open(Screen::Join),
            Intent::OpenChat => self.open(Screen::Chat),
            Intent::OpenInvite => self.open(Screen::Invite),
            Intent::OpenReplays => {
                self.request(Request::ListReplays);
                self.open(Screen::Replays);
            }
            Intent::MoreReplays => {
                let next = self.first_replay_shown + REPLAYS_SHOWN;
                self.first_replay_shown = if next < self.replays.len() { next } else { 0 };
            }
            Intent::PlayReplay(index) => {
                self.requests
                    .extend(self.replays.get(index).map(|it| Request::OpenReplay(it.path.clone())));
            }
            Intent::OpenSettings => self.open(Screen::Settings),
            Intent::OpenControls => self.open(Screen::Controls),
            Intent::ChooseShip(class) => self.choose_ship(class),
            Intent::MoreShips => {
                let next = self.first_ship_shown + SHIPS_SHOWN;
                self.first_ship_shown = if next < self.content().ships.len() { next } else { 0 };
            }
            Intent::Launch => {
                let bots = self.settings.wingmen.get();
                self.take_seat(Plan::Solo(LocalGame { bots, ..LocalGame::default() }));
            }
            Intent::Host => self.take_seat(Plan::Host(LocalGame::default())),
            Intent::Join => self.join_typed(self.drafts.text(Field::Server).to_owned()),
            Intent::JoinFound(address) => self.join_typed(address.to_string()),
            Intent::JoinRecent(index) => {
                if let Some(server) = self.recent.servers.get(index).cloned() {
                    self.join(Visit { room: server.room, ..Visit::to(server.target) });
                }
            }
            Intent::ToggleInviteOnly => self.drafts.is_invite_only = !self.drafts.is_invite_only,
            Intent::SearchLan => {
                if !matches!(mem::replace(&mut self.lan, Lan::Searching), Lan::Searching) {
                    self.request(Request::SearchLan);
                }
            }
            Intent::SendPassword => {
                let password = mem::take(self.drafts.text_mut(Field::Password));
                self.retry(|visit| visit.password = Some(password.as_str().into()));
            }
            Intent::Trust(key) => self.retry(|visit| visit.trusted_key = Some(key)),
            Intent::Retry => self.retry(|_| {}),
            Intent::ToggleReady => {
                self.call(Call::Ready(!self.room.as_ref().is_some_and(|room| room.is_ready())));
            }
            Intent::CopyInvite => self.copy_invite(),
            Intent::AskToKick(ship) => {
                if let Some(pilot) = self.room.as_ref().and_then(|room| room.pilot(ship)) {
                    self.open(Screen::ConfirmKick(ship, pilot.member.name.clone()));
                }
            }
            Intent::Kick(ship) => {
                self.call(Call::Kick(ship));
                self.close();
            }
            Intent::AskToLeave { quits } if self.room.as_ref().is_some_and(|it| it.guests > 0) => {
                self.open(Screen::ConfirmLeave { quits });
            }
            Intent::AskToLeave { quits } | Intent::Leave { quits } => {
                self.leave_room();
                self.requests.extend(quits.then_some(Request::Quit));
            }
            Intent::Rebind(action) => self.open(Screen::Rebind(action)),
            Intent::ResetControls => {
                self.settings.controls = Bindings::default();
                self.notify("The controls are back to their defaults.");
            }
            Intent::ReplayHints => {
                self.settings.hints_done = false;
                self.notify("The hints will show again when you fly.");
            }
        }
    }

    /// Enter, in a field.
    pub(super) fn submit(&mut self, field: Field) {
        if let Some(paste) = &mut self.paste {
            paste.then_submits = true;
            return;
        }
        match field {
            Field::Name => self.step(IVec2::Y),
            Field::Server | Field::Room => self.act(Intent::Join),
            Field::Password => self.act(Intent::SendPassword),
            Field::Chat => {
                if let Ok(line) = mem::take(self.drafts.text_mut(field)).parse() {
                    self.call(Call::Chat(line));
                }
                self.close();
            }
        }
    }

    pub(super) fn leave_room(&mut self) {
        self.request(Request::LeaveSeat);
        (self.room, self.holds_pause) = (None, false);
        self.layers.truncate(1);
        self.close();
    }

    fn go_back(&mut self) {
        match self.screen() {
            Screen::Title => self.move_focus(Intent::AskToLeave { quits: true }),
            Screen::Lobby => self.open(Screen::Pause),
            Screen::Reconnecting => self.leave_room(),
            Screen::Connecting => {
                self.request(Request::LeaveSeat);
                self.close();
            }
            _ => {
                self.drafts.text_mut(Field::Chat).clear();
                self.drafts.text_mut(Field::Password).clear();
                self.close();
            }
        }
    }

    fn choose_ship(&mut self, class: ShipClass) {
        let Ok(name) = self.content()[class].name.parse::<Name>() else { return };
        self.settings.ship = name.clone();
        if *self.screen() == (Screen::Hangar { launches: true }) {
            return self.move_focus(Intent::Launch);
        }
        self.close();
        if let (Some(_), Some(order)) = (&self.room, &mut self.order) {
            order.ship = name.clone();
            self.call(Call::Ship(name));
        }
        if self.stage() == Some(Stage::Fight) {
            self.notify("You will fly that ship from the next run.");
        }
    }

    fn copy_invite(&mut self) {
        if let Some(Invitation::Ready { invite, .. }) = self.room.as_ref().map(|it| &it.invitation)
        {
            self.request(Request::Copy(invite.clone()));
        }
    }

    fn join_typed(&mut self, target: String) {
        if target.trim().is_empty() {
            self.sound(MenuSound::Refuse);
            self.move_focus(Intent::Edit(Field::Server));
            return self.notify("Paste an invite, or type a server's address.");
        }
        let room: Option<Name> = self.drafts.text(Field::Room).parse().ok();
        let locks_room = room.is_some() && self.drafts.is_invite_only;
        self.join(Visit { room, locks_room, ..Visit::to(target) });
    }

    fn join(&mut self, visit: Visit) {
        self.take_seat(Plan::Join(Visit { password: self.password.clone(), ..visit }));
    }

    fn take_seat(&mut self, plan: Plan) {
        let (name, ship) = (self.settings.name.clone(), self.settings.ship.clone());
        let order = Order { plan, name, ship };
        self.order = Some(order.clone());
        self.request(Request::TakeSeat(order));
        self.open(Screen::Connecting);
    }

    fn retry(&mut self, amend: impl FnOnce(&mut Visit)) {
        if let Some(Order { plan: Plan::Join(visit), .. }) = &mut self.order {
            amend(visit);
        }
        self.requests.extend(self.order.clone().map(Request::TakeSeat));
        self.replace(Screen::Connecting);
    }
}
