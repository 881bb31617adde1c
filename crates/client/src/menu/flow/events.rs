//! What the world outside does to the screens.

use hitstop_join::DisconnectReason;

use super::{Flow, RoomRequest, ShellEvent, ShellRequest};
use crate::connection::{GameChoice, JoinError};
use crate::menu::controls::ShipInput;
use crate::menu::state::{Field, Intent, Lan, RoomStage, RoomView, Screen};
use crate::sound::MenuSound;

impl Flow {
    pub fn hear(&mut self, news: ShellEvent) {
        match news {
            ShellEvent::Connected(join_plan, server) => {
                // A new ship must not act on the presses that the last one counted.
                (self.state.join_plan, self.ship_input) = (Some(*join_plan), ShipInput::default());
                self.state.last_run = None;
                server.into_iter().for_each(|server| self.state.recent.note(server));
            }
            ShellEvent::Refused(refusal) => {
                self.sound(MenuSound::Refuse);
                self.replace(screen_for(refusal));
            }
            ShellEvent::Disconnected(reason) => {
                self.sound(MenuSound::Refuse);
                self.leave_room();
                self.open(match reason {
                    DisconnectReason::HostLeft => Screen::HostLeft,
                    _ => Screen::Disconnected(reason.to_string()),
                });
            }
            ShellEvent::Checkpoint(own, content) => self.take_checkpoint(own, &content),
            ShellEvent::RunSoFar { update, is_interrupted } => {
                self.take_run_so_far(update, is_interrupted)
            }
            ShellEvent::Progress(progress) => self.take_progress(*progress),
            ShellEvent::Found(servers) => self.state.lan = Lan::Found(servers),
            ShellEvent::Replays(files) => {
                (self.state.replays, self.state.first_replay_shown) = (files, 0)
            }
            ShellEvent::ReplayOpened(playback) if *self.state.screen() == Screen::Replays => {
                self.request(ShellRequest::Watch(playback))
            }
            // The player has gone elsewhere meanwhile.
            ShellEvent::ReplayOpened(_) => {}
            ShellEvent::Pasted(field, text) => self.finish_paste(field, text),
            ShellEvent::FileTrouble(trouble) => self.state.trouble = Some(trouble),
            ShellEvent::Notice(text) => self.state.notify(text),
        }
    }

    /// Call this in every frame that has a connection. A change of stage closes whatever was open.
    pub fn see(&mut self, mut room: RoomView) {
        let is_solo = matches!(self.state.plan(), Some(GameChoice::Solo(_)));
        if room.stage == RoomStage::Lobby && !room.has_had_run && is_solo {
            room.stage = RoomStage::Fight;
            if !room.is_ready() {
                self.call(RoomRequest::Ready(true));
            }
        }
        if self.state.stage() != Some(room.stage) {
            self.state.screens.return_to_title(self.state.seconds);
            self.open(match room.stage {
                RoomStage::Lobby => Screen::Lobby,
                RoomStage::Fight => Screen::Fight,
                RoomStage::Results => Screen::Results,
                RoomStage::Reconnecting => Screen::Reconnecting,
            });
            self.holds_pause &= room.stage != RoomStage::Results;
        }
        // A seat that has been given up may go to someone else, who must not be kicked instead.
        if let Screen::ConfirmKick(ship, name) = self.state.screen()
            && room.pilot(*ship).is_none_or(|pilot| pilot.member.name != *name)
        {
            self.close();
        }
        self.state.room = Some(room);
    }

    fn finish_paste(&mut self, field: Field, text: Result<String, String>) {
        let Some(paste) = self.paste.take() else { return };
        match text {
            Ok(text) => self.state.text_fields.paste(field, &text),
            Err(complaint) => return self.state.notify(complaint),
        }
        self.adopt_name();
        match self.focus() {
            _ if paste.then_submits => self.submit(field),
            _ if *self.state.screen() == Screen::Keyboard(field) => {
                self.move_focus(Intent::FinishTyping)
            }
            Some(Intent::Paste(Field::Server)) => self.move_focus(Intent::Join),
            Some(Intent::Paste(Field::Password)) => self.move_focus(Intent::SendPassword),
            _ => {}
        }
    }
}

fn screen_for(refusal: JoinError) -> Screen {
    use DisconnectReason::{PasswordRequired, WrongPassword};
    match refusal {
        JoinError::ByServer { reason: PasswordRequired, .. } => {
            Screen::Password { was_wrong: false }
        }
        JoinError::ByServer { reason: WrongPassword, .. } => Screen::Password { was_wrong: true },
        JoinError::ByServer { reason, .. } => Screen::Refused(reason.to_string()),
        JoinError::KeyChanged { expected, found, .. } => Screen::KeyChanged { expected, found },
        JoinError::Fault(error) => Screen::Refused(sentence(&format!("{error:#}"))),
    }
}

/// Errors are worded to follow "hitstop: " on a terminal.
fn sentence(error: &str) -> String {
    let mut characters = error.trim_end_matches('.').chars();
    let capital = characters.next().into_iter().flat_map(char::to_uppercase);
    capital.chain(characters).chain(['.']).collect()
}
