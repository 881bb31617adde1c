use std::net::SocketAddr;

use hitstop_net::Fingerprint;
use hitstop_protocol::{ShipClass, ShipId};

use super::Field;
use crate::menu::controls::{Button, PlayerAction, Rebinding};
use crate::menu::settings::{Dial, OptionDial};

/// What pressing a widget means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    Back,
    Edit(Field),
    Turn(Dial),
    TurnOption(OptionDial),
    /// Shows this item of a list, as soon as it has the focus.
    Inspect(usize),
    /// Turns a list to the page that begins with this item.
    TurnTo(usize),
    ShowTab(usize),
    Paste(Field),
    OpenHangar {
        launches: bool,
    },
    /// Goes back to the fight, and does this there.
    Act(PlayerAction),
    OpenBuild,
    OpenCodex,
    OpenOptions,
    OpenProfile,
    OpenSavedRuns,
    OpenJoin,
    OpenChat,
    OpenInvite,
    OpenReplays,
    OpenSettings,
    OpenControls,
    MoreReplays,
    PlayReplay(usize),
    ChooseShip(ShipClass),
    MoreShips,
    Launch,
    Host,
    Join,
    JoinRecent(usize),
    JoinFound(SocketAddr),
    ToggleInviteOnly,
    SearchLan,
    SendPassword,
    Trust(Fingerprint),
    Retry,
    ToggleReady,
    ReturnToLobby,
    /// The saved run that is shown.
    Continue {
        hosts: bool,
    },
    AskToDiscard,
    Discard(usize),
    /// The run that the player was in until just now.
    AskToTakeOver,
    TakeOver,
    CopyCode,
    CopyInvite,
    AskToKick(ShipId),
    Kick(ShipId),
    /// Leaves the room, or the program, after a warning if that ends the game for guests.
    AskToLeave {
        quits: bool,
    },
    Leave {
        quits: bool,
    },
    OpenBinding(PlayerAction),
    Rebind(Rebinding),
    Bind(Rebinding, Button),
    Unbind(Button),
    /// A key of the on-screen keyboard, by its place, so that it keeps the focus from layer to layer.
    TypeKey(usize),
    TypeSpace,
    Erase,
    NextLayer,
    FinishTyping,
    ResetControls,
    ReplayHints,
}
