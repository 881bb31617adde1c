mod runs;

use std::iter;

use ggez::winit::keyboard::KeyCode::{self, *};
use glam::{IVec2, vec2};
use hitstop_join::{DisconnectReason, Invite};
use hitstop_net::Keypair;
use hitstop_protocol::{Drive, Line, Member, ShipClass, ShipId};
use hitstop_sim::Content;

use super::*;
use crate::connection::{GameChoice, Invitation, JoinError, JoinPlan, RemoteGame};
use crate::menu::controls::{Button, Edit, Input, Pad, PlayerAction, Rebinding};
use crate::menu::settings::OptionDial;
use crate::menu::state::{Field, Intent, RoomStage, RoomView, RosterRow};

fn title() -> Flow {
    Flow::new(PlayerSettings::default(), Recent::default(), None)
}

/// The player leads, and is not ready.
fn room(stage: RoomStage, pilots: u8) -> RoomView {
    let pilot = |seat: u8| {
        let (ship, name) = (ShipId(seat), format!("Pilot {seat}").parse().unwrap());
        let member = Member { is_leader: seat == 0, ..Member::new(ship, name) };
        RosterRow { member, class: Some(ShipClass(0)) }
    };
    let invite = Some("the invite".to_owned());
    RoomView {
        countdown: None,
        stage,
        content: Content::built_in(),
        name: "friends".parse().ok(),
        own: Some(ShipId(0)),
        pilots: (0..pilots).map(pilot).collect(),
        guests: usize::from(pilots) - 1,
        invitation: Some(Invitation { invite, ..Invitation::default() }),
        reconnection: None,
        options: Default::default(),
        max_wingmen: 3,
        checkpoint: None,
        has_had_run: false,
        ship: None,
        is_paused: false,
        has_offer: true,
        can_watch: false,
    }
}

fn hosting(stage: RoomStage, pilots: u8) -> Flow {
    let mut flow = title();
    flow.click_on(Intent::Host);
    flow.hear(ShellEvent::Connected(flow.state.join_plan.clone().unwrap().into(), None));
    flow.see(room(stage, pilots));
    flow.requests.clear();
    flow
}

fn joining() -> Flow {
    let mut flow = title();
    flow.click_on(Intent::OpenJoin);
    flow.paste_and_enter(Field::Server, " 127.0.0.1\r\n".into());
    flow
}

impl Flow {
    fn tap(&mut self, button: Button) {
        self.input(Input::Press(button));
        self.input(Input::Release(button));
    }

    fn tap_keys(&mut self, keys: &[KeyCode]) {
        keys.iter().for_each(|&key| self.tap(Button::Key(key)));
    }

    fn tap_pad(&mut self, buttons: &[Pad]) {
        buttons.iter().for_each(|&button| self.tap(Button::Pad(button)));
    }

    fn type_with(&mut self, key: KeyCode, text: &str) {
        self.input(Input::Press(Button::Key(key)));
        self.input(Input::Text(text.into()));
    }

    /// Faster than the clipboard answers.
    fn paste_and_enter(&mut self, field: Field, text: String) {
        self.input(Input::Paste);
        self.tap_keys(&[Enter]);
        self.hear(ShellEvent::Pasted(field, Ok(text)));
    }

    fn click_on(&mut self, intent: Intent) {
        self.input(Input::Point(self.page().area_of(intent).unwrap().center().into()));
        self.tap(Button::CLICK);
    }

    fn drain<T>(&mut self, wanted: fn(ShellRequest) -> Option<T>) -> Vec<T> {
        iter::from_fn(|| self.poll_request()).filter_map(wanted).collect()
    }

    fn calls(&mut self) -> Vec<RoomRequest> {
        self.drain(|request| if let ShellRequest::Call(call) = request { Some(call) } else { None })
    }

    fn last_order(&mut self) -> JoinPlan {
        let orders =
            |it| if let ShellRequest::Connect(join_plan) = it { Some(join_plan) } else { None };
        self.drain(orders).pop().unwrap()
    }

    fn last_visit(&mut self) -> RemoteGame {
        let GameChoice::Join(remote) = self.last_order().plan else { panic!("it is no visit") };
        remote
    }

    fn has_quit(&mut self) -> bool {
        !self.drain(|request| matches!(request, ShellRequest::Quit).then_some(())).is_empty()
    }

    fn refuse(&mut self, reason: DisconnectReason) {
        self.hear(ShellEvent::Refused(JoinError::ByServer { label: String::new(), reason }));
    }
}

#[test]
fn two_presses_lead_from_the_title_into_a_run_that_skips_the_lobby() {
    let mut flow = title();
    flow.tap_keys(&[Enter, Enter]);
    assert!(matches!(flow.last_order().plan, GameChoice::Solo(_)));
    flow.see(room(RoomStage::Lobby, 1));
    assert_eq!(
        (flow.calls(), flow.state.screen()),
        (vec![RoomRequest::Ready(true)], &Screen::Fight)
    );
}

#[test]
fn a_gamepad_alone_chooses_a_ship_and_wingmen() {
    let mut flow = title();
    flow.tap_pad(&[Pad::South]);
    flow.choose_by_pad(Intent::ChooseShip(ShipClass(2)));
    flow.choose_by_pad(Intent::TurnOption(OptionDial::Wingmen));
    flow.tap_pad(&[Pad::Left]);
    for stick in [Vec2::X, Vec2::ZERO, Vec2::X, Vec2::ZERO] {
        flow.input(Input::Stick(stick));
    }
    flow.tap_pad(&[Pad::Up]);
    flow.choose_by_pad(Intent::Launch);
    let join_plan = flow.last_order();
    assert!(matches!(join_plan.plan, GameChoice::Solo(game) if game.options.wingmen == 2));
    assert_ne!(join_plan.ship, PlayerSettings::default().ship);
}

#[test]
fn the_four_ways_reach_every_widget_of_every_screen() {
    let key = Keypair::generate().public().fingerprint();
    let screens = [
        Screen::Title,
        Screen::Hangar { launches: true },
        Screen::Join,
        Screen::Password { was_wrong: true },
        Screen::KeyChanged { expected: key, found: key },
        Screen::Lobby,
        Screen::Options,
        Screen::Results,
        Screen::Build,
        Screen::Codex,
        Screen::Profile,
        Screen::SavedRuns,
        Screen::HostLeft,
        Screen::Pause,
        Screen::Invite,
        Screen::Settings,
        Screen::Controls,
        Screen::Replays,
        Screen::Binding(PlayerAction::Boost),
        Screen::ConfirmRebind(Rebinding::adding(PlayerAction::Boost), Button::Key(KeyE)),
        Screen::Keyboard(Field::Name),
    ];
    for (screen, pilots) in screens.iter().flat_map(|screen| [(screen, 3), (screen, 32)]) {
        let mut flow = hosting(RoomStage::Lobby, pilots);
        flow.state.text_fields.add(Field::Room, "friends");
        runs::fill(&mut flow, runs::saved_run());
        flow.open(screen.clone());
        let page = flow.page();
        let (mut reached, mut explored) = (Vec::from_iter(page.first_focus), 0);
        while let Some(&from) = reached.get(explored) {
            // Left and right turn a dial, and so do not leave it.
            let is_dial =
                matches!(from, Intent::Turn(_) | Intent::TurnOption(_) | Intent::ToggleInviteOnly);
            let ways = [IVec2::Y, IVec2::NEG_Y, IVec2::X, IVec2::NEG_X];
            for way in ways.into_iter().filter(|way| way.x == 0 || !is_dial) {
                reached.extend(page.neighbour(from, way).filter(|to| !reached.contains(to)));
            }
            explored += 1;
        }
        let missed = page.offers().map(|(intent, _)| intent).filter(|it| !reached.contains(it));
        assert_eq!(missed.collect::<Vec<_>>(), [], "{screen:?}");
    }
}

#[test]
fn a_click_lands_in_a_window_of_another_shape() {
    let mut flow = title();
    flow.advance(0.0, vec2(3440.0, 1440.0));
    let on_page = Vec2::from(flow.page().area_of(Intent::OpenSettings).unwrap().center());
    flow.input(Input::Point(on_page * 2.0 + vec2(440.0, 0.0)));
    flow.tap(Button::CLICK);
    assert_eq!(flow.state.screen(), &Screen::Settings);
}

#[test]
fn a_password_is_asked_for_and_sent_to_the_same_server() {
    let mut flow = joining();
    assert!(flow.last_visit().password.is_none());
    flow.refuse(DisconnectReason::PasswordRequired);
    flow.type_with(KeyS, "swordfish");
    flow.tap_keys(&[Enter]);
    let remote = flow.last_visit();
    assert!(remote.target == "127.0.0.1" && remote.password.is_some());
    flow.refuse(DisconnectReason::WrongPassword);
    assert_eq!(flow.state.screen(), &Screen::Password { was_wrong: true });
    flow.tap_keys(&[Escape]);
    assert_eq!(flow.state.screen(), &Screen::Join);
}

#[test]
fn a_pasted_invite_is_not_led_astray_by_an_old_room_name() {
    let (addresses, room) = (vec![([127, 0, 0, 1], 7777).into()], Some("hosted".into()));
    let fingerprint = Keypair::generate().public().fingerprint();
    let invite =
        Invite { hosts: Vec::new(), rendezvous: None, addresses, fingerprint, room, secret: None }
            .to_string();
    let mut flow = title();
    flow.state.text_fields.add(Field::Room, "friends");
    flow.click_on(Intent::OpenJoin);
    flow.paste_and_enter(Field::Server, invite.clone());
    let remote = flow.last_visit();
    assert_eq!((remote.target, remote.room), (invite, None));
}

#[test]
fn a_changed_key_is_trusted_only_on_purpose() {
    let [expected, found] = [(); 2].map(|()| Keypair::generate().public().fingerprint());
    for (keys, trusted) in [(&[Enter][..], None), (&[ArrowRight, Enter], Some(found))] {
        let mut flow = joining();
        flow.hear(ShellEvent::Refused(JoinError::KeyChanged {
            label: String::new(),
            expected,
            found,
        }));
        flow.tap_keys(keys);
        assert_eq!(flow.last_visit().trusted_key, trusted);
    }
}

#[test]
fn a_disconnect_gives_its_reason_and_retry_dials_again() {
    let mut flow = joining();
    flow.see(room(RoomStage::Fight, 2));
    flow.see(room(RoomStage::Reconnecting, 2));
    flow.tap_keys(&[Space]);
    assert_eq!(flow.state.screen(), &Screen::Reconnecting);
    flow.hear(ShellEvent::Disconnected(DisconnectReason::TimedOut));
    flow.tap_keys(&[Space]);
    flow.advance(1.0, PAGE_SIZE);
    assert_eq!(flow.state.screen(), &Screen::Disconnected(DisconnectReason::TimedOut.to_string()));
    flow.requests.clear();
    flow.tap_keys(&[Enter]);
    assert_eq!(flow.last_visit().target, "127.0.0.1");
}

#[test]
fn a_host_is_warned_before_quitting_only_if_there_are_guests() {
    let (mut alone, mut flow) = (hosting(RoomStage::Fight, 1), hosting(RoomStage::Fight, 2));
    alone.ask_to_quit();
    flow.ask_to_quit();
    flow.tap_keys(&[Enter]);
    assert!(alone.has_quit() && !flow.has_quit() && flow.is_flying());
    flow.ask_to_quit();
    flow.click_on(Intent::Leave { quits: true });
    assert!(flow.has_quit());
}

#[test]
fn a_kick_is_called_off_if_its_pilot_leaves_first() {
    let mut flow = hosting(RoomStage::Lobby, 3);
    flow.click_on(Intent::AskToKick(ShipId(2)));
    flow.see(room(RoomStage::Lobby, 2));
    flow.click_on(Intent::AskToKick(ShipId(1)));
    flow.click_on(Intent::Kick(ShipId(1)));
    assert_eq!(flow.calls(), [RoomRequest::Kick(ShipId(1))]);
}

#[test]
fn a_boost_or_a_warp_that_is_pressed_during_a_pause_is_dropped() {
    let presses = |flow: &Flow| flow.ship_input.controls(Vec2::ZERO).presses;
    let (mut alone, mut squad) = (hosting(RoomStage::Fight, 1), hosting(RoomStage::Fight, 2));
    alone.tap_keys(&[KeyP, KeyE, Space, KeyP]);
    squad.see(RoomView { is_paused: true, ..room(RoomStage::Fight, 2) });
    squad.tap_keys(&[KeyE, Space]);
    assert_eq!([&alone, &squad].map(presses), [Default::default(); 2]);

    squad.see(room(RoomStage::Fight, 2));
    squad.tap_keys(&[KeyP, Space]);
    assert_ne!(presses(&squad), Default::default(), "a request alone stops nothing");
}

#[test]
fn keys_and_a_gamepad_can_both_reroll() {
    let mut flow = hosting(RoomStage::Fight, 1);
    flow.tap_keys(&[KeyR]);
    flow.tap_pad(&[Pad::Start, Pad::Right, Pad::Down, Pad::South]);
    assert_eq!(
        (flow.calls(), flow.is_flying()),
        (vec![RoomRequest::Reroll, RoomRequest::Reroll], true)
    );
}

#[test]
fn the_menu_asks_for_a_pause_and_lets_go_of_the_ship() {
    let mut flow = hosting(RoomStage::Fight, 1);
    flow.input(Input::Press(Button::Key(KeyW)));
    flow.tap_keys(&[KeyP, Escape]);
    assert!(flow.wants_pause());
    flow.tap_keys(&[Escape]);
    assert!(!flow.wants_pause());
    assert_eq!(flow.ship_input.controls(Vec2::ZERO).drive, Drive::Coast);
}

#[test]
fn chat_is_plain_bounded_text_that_does_not_fly_the_ship() {
    let mut flow = hosting(RoomStage::Fight, 2);
    flow.type_with(KeyT, "t");
    flow.type_with(KeyW, "w\u{1b}\u{202e}");
    assert_eq!(flow.ship_input.controls(Vec2::ZERO).drive, Drive::Coast);
    flow.paste_and_enter(Field::Chat, format!("a\r\n{}", "é".repeat(500)));
    let line = format!("wa {}", "é".repeat(Line::MAX_LENGTH - 3));
    assert_eq!(flow.calls(), [RoomRequest::Chat(line.parse().unwrap())]);
}

#[test]
fn a_rebound_key_acts_in_the_fight_and_escape_cannot_be_taken() {
    let mut flow = hosting(RoomStage::Fight, 1);
    flow.tap_keys(&[Escape]);
    for intent in
        [Intent::OpenSettings, Intent::OpenControls, Intent::OpenBinding(PlayerAction::Pick2)]
    {
        flow.click_on(intent);
    }
    flow.click_on(Intent::Rebind(Rebinding::replacing(PlayerAction::Pick2)));
    flow.tap_keys(&[Escape, Enter, KeyJ, Escape, Escape, Escape, Escape, Digit2, KeyJ]);
    assert_eq!(flow.calls(), [RoomRequest::Pick(1)]);
}

#[test]
fn a_key_can_be_added_and_is_taken_from_another_action_only_when_the_player_agrees() {
    let mut flow = title();
    flow.open(Screen::Binding(PlayerAction::NetGraph));
    flow.tap_keys(&[Enter, KeyP, Enter]);
    assert_eq!(flow.state.settings, PlayerSettings::default());
    flow.tap_keys(&[Enter, KeyP, ArrowRight, Enter]);
    let buttons = |action| flow.state.settings.controls.all_buttons(action);
    assert_eq!(buttons(PlayerAction::NetGraph), [F3, KeyP].map(Button::Key));
    assert_eq!(buttons(PlayerAction::Pause), [Button::Pad(Pad::Select)]);
}

impl Flow {
    /// Walks the focus there with the D-pad, and presses A.
    fn choose_by_pad(&mut self, intent: Intent) {
        let ways = [
            (Pad::Up, IVec2::NEG_Y),
            (Pad::Down, IVec2::Y),
            (Pad::Left, IVec2::NEG_X),
            (Pad::Right, IVec2::X),
        ];
        let (page, mut routes) = (self.page(), vec![(self.focus().unwrap(), Vec::new())]);
        for explored in 0.. {
            let (from, route) = routes[explored].clone();
            if from == intent {
                return self.tap_pad(&[&route[..], &[Pad::South]].concat());
            }
            for (button, way) in ways {
                let to = page.neighbour(from, way).filter(|to| routes.iter().all(|it| it.0 != *to));
                routes.extend(to.map(|to| (to, [&route[..], &[button]].concat())));
            }
        }
    }

    fn type_by_pad(&mut self, text: &str) {
        for wanted in text.chars().map(Some) {
            let find = |layer| {
                (0..40).find(|&key| crate::menu::screens::character_at(layer, key) == wanted)
            };
            if wanted == Some(' ') {
                self.tap_pad(&[Pad::North]);
                continue;
            }
            let layer = self.state.keyboard_layer;
            let (turns, key) =
                (0..4).find_map(|turns| Some((turns, find(layer + turns)?))).unwrap();
            self.tap_pad(&vec![Pad::LeftTrigger; turns]);
            self.choose_by_pad(Intent::TypeKey(key));
        }
        self.tap_pad(&[Pad::Start]);
    }
}

#[test]
fn a_gamepad_alone_types_a_name_an_address_a_password_and_a_line_of_chat() {
    let mut flow = title();
    flow.choose_by_pad(Intent::Edit(Field::Name));
    flow.type_by_pad("Zoë");
    flow.choose_by_pad(Intent::OpenJoin);
    flow.choose_by_pad(Intent::Edit(Field::Server));
    flow.type_by_pad("[::1]:77");
    assert_eq!(flow.last_order().name.as_str(), "Zoë");

    flow.refuse(DisconnectReason::PasswordRequired);
    flow.choose_by_pad(Intent::Edit(Field::Password));
    flow.type_by_pad(&String::from_iter(' '..='~'));
    let remote = flow.last_visit();
    assert!(remote.target == "[::1]:77" && remote.password.is_some());

    flow.see(room(RoomStage::Fight, 2));
    flow.tap_pad(&[Pad::Start]);
    flow.choose_by_pad(Intent::OpenChat);
    flow.type_by_pad("Go left!");
    assert_eq!(flow.calls(), [RoomRequest::Chat("Go left!".parse().unwrap())]);
    assert!(flow.is_flying());
}

#[test]
fn an_input_method_shows_its_draft_and_only_what_it_commits_is_sent() {
    let mut flow = hosting(RoomStage::Fight, 2);
    assert!(!flow.wants_input_method());
    flow.type_with(KeyT, "t");
    flow.input(Input::Compose("にほ".into(), 6));
    let draft = flow.chat_draft().unwrap();
    assert!(flow.wants_input_method() && draft.text == "にほ" && draft.composing == (0..6));
    flow.input(Input::Compose(String::new(), 0));
    flow.input(Input::Commit("日本".into()));
    flow.tap_keys(&[Enter]);
    assert_eq!(flow.calls(), [RoomRequest::Chat("日本".parse().unwrap())]);
}

#[test]
fn a_selection_can_be_dragged_and_cut_but_a_password_is_never_copied() {
    let copied = |it| if let ShellRequest::Copy { text, .. } = it { Some(text) } else { None };
    let mut flow = title();
    flow.state.text_fields.add(Field::Name, "Ada Iv");
    let area = flow.page().area_of(Intent::Edit(Field::Name)).unwrap();
    flow.input(Input::Point(area.center().into()));
    flow.input(Input::Press(Button::CLICK));
    flow.input(Input::Point(area.point().into()));
    flow.input(Input::Release(Button::CLICK));
    flow.input(Input::Cut);
    assert_eq!(flow.drain(copied), ["Ada Iv"]);

    flow.refuse(DisconnectReason::PasswordRequired);
    flow.type_with(KeyS, "swordfish");
    [Input::Edit(Edit::SelectAll), Input::Copy, Input::Cut]
        .into_iter()
        .for_each(|it| flow.input(it));
    assert!(flow.drain(copied).is_empty() && !flow.wants_input_method());
}

#[test]
fn a_click_after_a_key_needs_no_movement_of_the_mouse() {
    let mut flow = title();
    flow.click_on(Intent::OpenJoin);
    flow.input(Input::Press(Button::Key(KeyCode::Escape)));
    assert_eq!(flow.state.screen(), &Screen::Title);
    flow.input(Input::Press(Button::CLICK));
    assert_eq!(flow.state.screen(), &Screen::Join);
}
