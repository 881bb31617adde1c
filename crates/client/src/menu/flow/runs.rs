//! Between runs: their options, what they earn, and continuing one.

use hitstop_predict::OwnCheckpoint;
use hitstop_progress::{Challenge, RunUpdate, SavedRun};
use hitstop_protocol::{Name, RunOptions};
use hitstop_sim::{Content, DangerRule};

use super::{Flow, RoomRequest, ShellRequest};
use crate::connection::{GameChoice, LocalGame};
use crate::menu::screens::reward;
use crate::menu::settings::{MAX_MENU_WINGMEN, OptionDial};
use crate::menu::state::SavedProgress;
use crate::view::card::capitalised;

impl Flow {
    /// A player's own games leave their options in the settings, for the next.
    pub(super) fn turn_option(&mut self, dial: OptionDial, way: i8) {
        let state = &self.state;
        let most =
            state.room.as_ref().map_or(MAX_MENU_WINGMEN, |it| it.max_wingmen.min(MAX_MENU_WINGMEN));
        let options = dial.turned(state.options(), way, state.profile(), most);
        let wingmen = state.settings.wingmen.get();
        match state.plan().filter(|_| state.room.is_some()) {
            None | Some(GameChoice::Solo(_)) => self.state.settings.set_run_options(options),
            Some(GameChoice::Host(_)) => {
                self.state.settings.set_run_options(RunOptions { wingmen, ..options })
            }
            Some(GameChoice::Join(_)) => {}
        }
        if self.state.room.is_some() {
            self.call(RoomRequest::Options(options));
        }
    }

    /// The profile changes at once, so that the results are right in their first frame. Its file follows.
    pub(super) fn take_checkpoint(&mut self, own: OwnCheckpoint, content: &Content) {
        let OwnCheckpoint { checkpoint, pilot: Some(number) } = own else { return };
        let profile = &mut self.state.progress.profile;
        let objection =
            checkpoint.pilot(number).and_then(|it| profile.objection(&checkpoint, it, content));
        let update = profile.update_from(&checkpoint, number, content);
        let earned = profile.add(&update);
        let can_continue = !profile.has_ended(checkpoint.run);
        let is_new =
            self.state.last_run.as_ref().is_none_or(|it| it.checkpoint.run != checkpoint.run);
        self.state.last_run =
            can_continue.then(|| SavedRun::new((*checkpoint).clone(), number, content));
        match (&earned[..], objection) {
            _ if !can_continue => {}
            ([], Some(objection)) if is_new => self.state.notify(objection),
            // A public room has no lobby in which to read this.
            ([], None) if is_new && checkpoint.options.danger > 0 => {
                let danger = checkpoint.options.danger;
                let rules = DangerRule::ALL.iter().take(danger.into()).map(|it| it.words().0);
                self.state
                    .notify(format!("Danger {danger}: {}.", Vec::from_iter(rules).join(", ")));
            }
            (earned, _) => self.announce(earned),
        }
        self.request(ShellRequest::SaveProgress(
            update.into(),
            self.state.last_run.clone().map(Box::new),
        ));
        self.claim_unlocks();
    }

    /// A challenge is saved as it is earned. Mere counts wait, which spares the disk a write each second.
    pub(super) fn take_run_so_far(&mut self, update: Box<RunUpdate>, is_interrupted: bool) {
        let earned = self.state.progress.profile.add(&update);
        self.announce(&earned);
        if is_interrupted || !earned.is_empty() {
            self.request(ShellRequest::SaveProgress(update, None));
            self.claim_unlocks();
        }
    }

    fn announce(&mut self, earned: &[&Challenge]) {
        let names = Vec::from_iter(earned.iter().map(|it| capitalised(it.name))).join(", ");
        match earned {
            [] => {}
            [one] => self.state.notify(format!("Challenge done: {names}. {}", reward(one))),
            _ => self.state.notify(format!("Challenges done: {names}.")),
        }
    }

    pub(super) fn take_progress(&mut self, progress: SavedProgress) {
        let is_news = progress.trouble != self.state.progress.trouble;
        if let Some(trouble) =
            progress.trouble.as_ref().filter(|_| is_news && self.state.room.is_some())
        {
            self.state.notify(trouble);
        }
        self.state.progress = progress;
        self.claim_unlocks();
    }

    fn claim_unlocks(&mut self) {
        let unlocks =
            self.state.join_plan.as_mut().map(|it| it.follow(&self.state.progress.profile));
        self.requests.extend(unlocks.map(|it| ShellRequest::Call(RoomRequest::Unlocks(it))));
    }

    pub(super) fn continue_run(&mut self, run: Option<SavedRun>, name: Name, hosts: bool) {
        // Another window may have seen it end.
        let Some(run) = run.filter(|it| !self.state.profile().has_ended(it.checkpoint.run)) else {
            return self.state.notify("That run has ended.");
        };
        let is_lan_only = self.state.settings.lan_only;
        let game = LocalGame { saved: Some(run.into()), is_lan_only, ..LocalGame::default() };
        self.connect_as(name, if hosts { GameChoice::Host(game) } else { GameChoice::Solo(game) });
    }
}
