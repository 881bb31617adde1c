//! What the world outside does to the screens.

use hitstop_join::DisconnectReason;

use super::{Call, Field, Flow, Intent, Lan, News, Request, RoomView, Screen, Stage};
use crate::controls::Helm;
use crate::seat::{Plan, Refusal};
use crate::sound::MenuSound;

impl Flow {
    pub fn hear(&mut self, news: News) {
        match news {
            News::Seated(order, server) => {
                // A new ship must not act on the presses that the last one counted.
                (self.order, self.helm) = (Some(order), Helm::default());
                server.into_iter().for_each(|server| self.recent.note(server));
            }
            News::Refused(refusal) => {
                self.sound(MenuSound::Refuse);
                self.replace(screen_for(refusal));
            }
            News::Disconnected(reason) => {
                self.sound(MenuSound::Refuse);
                self.leave_room();
                self.open(Screen::Disconnected(reason.to_string()));
            }
            News::Found(servers) => self.lan = Lan::Found(servers),
            News::Replays(files) => (self.replays, self.first_replay_shown) = (files, 0),
            News::ReplayOpened(playback) if *self.screen() == Screen::Replays => {
                self.request(Request::Watch(playback))
            }
            // The player has gone elsewhere meanwhile.
            News::ReplayOpened(_) => {}
            News::Pasted(field, text) => self.finish_paste(field, text),
            News::FileTrouble(trouble) => self.trouble = Some(trouble),
            News::Notice(text) => self.notify(text),
        }
    }

    /// Call this in every frame that has a seat. A change of stage closes whatever was open.
    pub fn see(&mut self, mut room: RoomView) {
        if room.stage == Stage::Lobby && matches!(self.plan(), Some(Plan::Solo(_))) {
            room.stage = Stage::Fight;
            if !room.is_ready() {
                self.call(Call::Ready(true));
            }
        }
        if self.stage() != Some(room.stage) {
            self.layers.clear();
            self.open(match room.stage {
                Stage::Lobby => Screen::Lobby,
                Stage::Fight => Screen::Fight,
                Stage::Reconnecting => Screen::Reconnecting,
            });
        }
        // A seat that has been given up may go to someone else, who must not be kicked instead.
        if let Screen::ConfirmKick(ship, name) = self.screen()
            && room.pilot(*ship).is_none_or(|pilot| pilot.member.name != *name)
        {
            self.close();
        }
        self.room = Some(room);
    }

    fn finish_paste(&mut self, field: Field, text: Result<String, String>) {
        let Some(paste) = self.paste.take() else { return };
        match text {
            Ok(text) => self.drafts.paste(field, &text),
            Err(complaint) => return self.notify(complaint),
        }
        self.adopt_name();
        match self.focus() {
            _ if paste.then_submits => self.submit(field),
            Some(Intent::Paste(Field::Server)) => self.move_focus(Intent::Join),
            Some(Intent::Paste(Field::Password)) => self.move_focus(Intent::SendPassword),
            _ => {}
        }
    }
}

fn screen_for(refusal: Refusal) -> Screen {
    use DisconnectReason::{PasswordRequired, WrongPassword};
    match refusal {
        Refusal::ByServer { reason: PasswordRequired, .. } => Screen::Password { was_wrong: false },
        Refusal::ByServer { reason: WrongPassword, .. } => Screen::Password { was_wrong: true },
        Refusal::ByServer { reason, .. } => Screen::Refused(reason.to_string()),
        Refusal::KeyChanged { expected, found, .. } => Screen::KeyChanged { expected, found },
        Refusal::Fault(error) => Screen::Refused(sentence(&format!("{error:#}"))),
    }
}

/// Errors are worded to follow "hitstop: " on a terminal.
fn sentence(error: &str) -> String {
    let mut characters = error.trim_end_matches('.').chars();
    let capital = characters.next().into_iter().flat_map(char::to_uppercase);
    capital.chain(characters).chain(['.']).collect()
}
