//! What each intent does.

use std::mem;

use hitstop_progress::Unlock;
use hitstop_protocol::{Name, RunOptions, ShipClass};

use super::{Flow, Paste, RoomRequest, ShellRequest};
use crate::connection::{GameChoice, Invitation, JoinPlan, LocalGame, RemoteGame};
use crate::menu::controls::{Bindings, Edit, Motion};
use crate::menu::screens::{REPLAYS_SHOWN, SHIPS_SHOWN};
use crate::menu::state::{Field, Intent, Lan, RoomStage, Screen};
use crate::sound::MenuSound;

impl Flow {
    /// The window's close button.
    pub fn ask_to_quit(&mut self) {
        if *self.state.screen() == (Screen::ConfirmLeave { quits: true }) {
            self.act(Intent::Leave { quits: true });
        } else {
            self.act(Intent::AskToLeave { quits: true });
        }
    }

    pub(super) fn act(&mut self, intent: Intent) {
        self.sound(if intent == Intent::Back { MenuSound::Back } else { MenuSound::Confirm });
        match intent {
            Intent::Back => self.go_back(),
            Intent::Edit(field) => {
                self.state.keyboard_layer = 0;
                self.open(Screen::Keyboard(field));
            }
            Intent::TypeKey(key) => self.type_key(key),
            Intent::TypeSpace => self.type_text(" "),
            Intent::Erase => self.edit(Edit::Delete(Motion::Back)),
            Intent::NextLayer => self.state.keyboard_layer += 1,
            Intent::FinishTyping => self.typed_field().into_iter().for_each(|it| self.submit(it)),
            Intent::Turn(dial) => dial.turn(&mut self.state.settings, 1),
            Intent::TurnOption(dial) => self.turn_option(dial, 1),
            Intent::Inspect(_) => self.move_focus(intent),
            Intent::TurnTo(item) => {
                self.state.screens.top_mut().item = item;
                // The button means the page after this one now.
                let next =
                    self.page().offers().map(|it| it.0).find(|it| matches!(it, Intent::TurnTo(_)));
                self.state.screens.top_mut().focus = next;
            }
            Intent::ShowTab(tab) => {
                let top = self.state.screens.top_mut();
                (top.tab, top.item) = (tab, 0);
            }
            Intent::Paste(field) => {
                self.paste = Some(Paste { then_submits: false });
                self.request(ShellRequest::Paste(field));
            }
            Intent::OpenHangar { launches } => {
                self.state.first_ship_shown =
                    usize::from(self.state.chosen_ship().0) / SHIPS_SHOWN * SHIPS_SHOWN;
                self.open(Screen::Hangar { launches });
            }
            Intent::Act(action) => {
                self.close();
                self.perform(action);
            }
            Intent::OpenBuild => self.open(Screen::Build),
            Intent::OpenCodex => self.open(Screen::Codex),
            Intent::OpenOptions => self.open(Screen::Options),
            Intent::OpenProfile | Intent::OpenSavedRuns => {
                self.request(ShellRequest::LoadProgress);
                self.open(if intent == Intent::OpenProfile {
                    Screen::Profile
                } else {
                    Screen::SavedRuns
                });
            }
            Intent::Continue { hosts } => {
                let shown = self.state.progress.saved_runs.get(self.state.screens.top().item);
                self.continue_run(shown.cloned(), self.state.settings.name.clone(), hosts);
            }
            Intent::AskToDiscard => {
                self.open(Screen::ConfirmDiscard(self.state.screens.top().item))
            }
            Intent::Discard(index) => {
                let run = self.state.progress.saved_runs.get(index).cloned();
                self.requests.extend(run.map(|it| ShellRequest::DiscardRun(it.into())));
                self.close();
                self.state.screens.top_mut().item = 0;
            }
            Intent::AskToTakeOver => self.open(Screen::ConfirmTakeOver),
            Intent::TakeOver => {
                self.leave_room();
                // The squad knows this player by the name that they joined with, which a flag may have given.
                let joined_as = self.state.join_plan.as_ref().map(|it| &it.name);
                let name = joined_as.unwrap_or(&self.state.settings.name).clone();
                self.continue_run(self.state.last_run.clone(), name, true);
            }
            Intent::ReturnToLobby => self.call(RoomRequest::ReturnToLobby),
            Intent::OpenJoin => self.open(Screen::Join),
            Intent::OpenChat => self.open_chat(),
            Intent::OpenInvite => self.open(Screen::Invite),
            Intent::OpenReplays => {
                self.request(ShellRequest::ListReplays);
                self.open(Screen::Replays);
            }
            Intent::MoreReplays => {
                let next = self.state.first_replay_shown + REPLAYS_SHOWN;
                self.state.first_replay_shown =
                    if next < self.state.replays.len() { next } else { 0 };
            }
            Intent::PlayReplay(index) => {
                self.requests.extend(
                    self.state
                        .replays
                        .get(index)
                        .map(|it| ShellRequest::OpenReplay(it.path.clone())),
                );
            }
            Intent::OpenSettings => self.open(Screen::Settings),
            Intent::OpenControls => self.open(Screen::Controls),
            Intent::ChooseShip(class) => self.choose_ship(class),
            Intent::MoreShips => {
                let next = self.state.first_ship_shown + SHIPS_SHOWN;
                self.state.first_ship_shown =
                    if next < self.state.content().ships.len() { next } else { 0 };
            }
            Intent::Launch => {
                let options = self.state.settings.run_options();
                self.connect(GameChoice::Solo(LocalGame { options, ..LocalGame::default() }));
            }
            Intent::Host => {
                let is_lan_only = self.state.settings.lan_only;
                let options = RunOptions { wingmen: 0, ..self.state.settings.run_options() };
                self.connect(GameChoice::Host(LocalGame {
                    options,
                    is_lan_only,
                    ..LocalGame::default()
                }));
            }
            Intent::Join => self.join_typed(self.state.text_fields.text(Field::Server).to_owned()),
            Intent::JoinFound(address) => self.join_typed(address.to_string()),
            Intent::JoinRecent(index) => {
                if let Some(server) = self.state.recent.servers.get(index).cloned() {
                    self.join(RemoteGame { room: server.room, ..RemoteGame::to(server.target) });
                }
            }
            Intent::ToggleInviteOnly => {
                self.state.text_fields.is_invite_only = !self.state.text_fields.is_invite_only
            }
            Intent::SearchLan => {
                if !matches!(mem::replace(&mut self.state.lan, Lan::Searching), Lan::Searching) {
                    self.request(ShellRequest::SearchLan);
                }
            }
            Intent::SendPassword => {
                let password = self.state.text_fields.edit(Field::Password).take();
                self.retry(|remote| remote.password = Some(password.as_str().into()));
            }
            Intent::Trust(key) => self.retry(|remote| remote.trusted_key = Some(key)),
            Intent::Retry => self.retry(|_| {}),
            Intent::ToggleReady => {
                self.call(RoomRequest::Ready(
                    !self.state.room.as_ref().is_some_and(|room| room.is_ready()),
                ));
            }
            Intent::CopyCode => self.copy("The code is copied.", |it| Some(it.code?.to_string())),
            Intent::CopyInvite => {
                self.copy("The invite is copied. Paste it to a friend.", |it| it.invite.clone())
            }
            Intent::AskToKick(ship) => {
                if let Some(pilot) = self.state.room.as_ref().and_then(|room| room.pilot(ship)) {
                    self.open(Screen::ConfirmKick(ship, pilot.member.name.clone()));
                }
            }
            Intent::Kick(ship) => {
                self.call(RoomRequest::Kick(ship));
                self.close();
            }
            Intent::AskToLeave { quits }
                if self.state.room.as_ref().is_some_and(|it| it.guests > 0) =>
            {
                self.open(Screen::ConfirmLeave { quits });
            }
            Intent::AskToLeave { quits } | Intent::Leave { quits } => {
                self.leave_room();
                self.requests.extend(quits.then_some(ShellRequest::Quit));
            }
            Intent::OpenBinding(action) => self.open(Screen::Binding(action)),
            Intent::Rebind(rebinding) => self.open(Screen::Rebind(rebinding)),
            Intent::Bind(rebinding, button) => {
                self.state.settings.controls.bind(rebinding, button);
                self.close();
            }
            Intent::Unbind(button) => self.state.settings.controls.unbind(|it| it == button),
            Intent::ResetControls => {
                self.state.settings.controls = Bindings::default();
                self.state.notify("The controls are back to their defaults.");
            }
            Intent::ReplayHints => {
                self.state.settings.hints_done = false;
                self.state.notify("The hints will show again when you fly.");
            }
        }
    }

    pub(super) fn leave_room(&mut self) {
        self.request(ShellRequest::Disconnect);
        (self.state.room, self.holds_pause) = (None, false);
        self.state.screens.return_to_title(self.state.seconds);
        self.let_go();
    }

    fn go_back(&mut self) {
        match self.state.screen() {
            Screen::Title => self.move_focus(Intent::AskToLeave { quits: true }),
            Screen::Lobby | Screen::Results => self.open(Screen::Pause),
            Screen::Reconnecting => self.leave_room(),
            Screen::Connecting => {
                self.request(ShellRequest::Disconnect);
                self.close();
            }
            Screen::Keyboard(Field::Password) => self.close(),
            _ => {
                self.state.text_fields.edit(Field::Chat).take();
                self.state.text_fields.edit(Field::Password).take();
                self.close();
            }
        }
    }

    fn choose_ship(&mut self, class: ShipClass) {
        let Ok(name) = self.state.content()[class].name.parse::<Name>() else { return };
        if let Some(challenge) = self.state.profile().lock_on(Unlock::Ship(name.as_str())) {
            self.sound(MenuSound::Refuse);
            return self.state.notify(format!("To unlock that ship: {}.", challenge.task));
        }
        self.state.settings.ship = name.clone();
        if *self.state.screen() == (Screen::Hangar { launches: true }) {
            return self.move_focus(Intent::Launch);
        }
        self.close();
        if let (Some(_), Some(join_plan)) = (&self.state.room, &mut self.state.join_plan) {
            join_plan.ship = name.clone();
            self.call(RoomRequest::Ship(name));
        }
        if self.state.stage() == Some(RoomStage::Fight) {
            self.state.notify("You will fly that ship from the next run.");
        }
    }

    fn copy(&mut self, notice: &'static str, part: fn(&Invitation) -> Option<String>) {
        if let Some(text) = self.state.room.as_ref().and_then(|it| part(it.invitation.as_ref()?)) {
            self.request(ShellRequest::Copy { text, notice: Some(notice) });
        }
    }

    fn join_typed(&mut self, target: String) {
        if target.trim().is_empty() {
            self.sound(MenuSound::Refuse);
            self.move_focus(Intent::Edit(Field::Server));
            return self.state.notify("Type a code or a server's address, or paste an invite.");
        }
        let room: Option<Name> = self.state.text_fields.text(Field::Room).parse().ok();
        let locks_room = room.is_some() && self.state.text_fields.is_invite_only;
        self.join(RemoteGame { room, locks_room, ..RemoteGame::to(target) });
    }

    fn join(&mut self, remote: RemoteGame) {
        self.connect(GameChoice::Join(RemoteGame { password: self.password.clone(), ..remote }));
    }

    fn connect(&mut self, plan: GameChoice) {
        self.connect_as(self.state.settings.name.clone(), plan);
    }

    pub(super) fn connect_as(&mut self, name: Name, plan: GameChoice) {
        let ship = self.state.settings.ship.clone();
        let join_plan = JoinPlan::new(plan, name, ship, None, self.state.profile());
        self.state.join_plan = Some(join_plan.clone());
        self.request(ShellRequest::Connect(join_plan));
        self.open(Screen::Connecting);
    }

    fn retry(&mut self, amend: impl FnOnce(&mut RemoteGame)) {
        if let Some(JoinPlan { plan: GameChoice::Join(remote), .. }) = &mut self.state.join_plan {
            amend(remote);
        }
        self.requests.extend(self.state.join_plan.clone().map(ShellRequest::Connect));
        self.replace(Screen::Connecting);
    }
}
