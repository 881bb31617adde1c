//! What a player can hand to friends, and what they should know about it.

use hitstop_join::{Code, Invite, Rendezvous};

const WHAT_A_RELAY_SEES: &str =
    "It sees each player's IP address and how much they send, but cannot read the game.";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Invitation {
    /// Only while it works.
    pub code: Option<Code>,
    /// `None` while the router is being asked.
    pub invite: Option<String>,
    pub advice: String,
    /// Whether it was meant to work from the internet, and will not.
    pub is_limited: bool,
}

impl Invitation {
    pub(super) fn through_relay(invite: &Invite, rendezvous: &Rendezvous) -> Invitation {
        let mut advice = relay_notice(rendezvous);
        if rendezvous.url.is_some() {
            advice += " For the code, friends need the same --relay. The invite carries it.";
        }
        let (code, invite) = (Some(rendezvous.code), Some(invite.to_string()));
        Invitation { code, invite, advice, is_limited: false }
    }

    /// To someone else's server. `code_leads_here` if the invite's code leads to the same room.
    pub(super) fn to_visit(invite: &Invite, code_leads_here: bool) -> Invitation {
        let advice = match (&invite.room, invite.secret) {
            (_, Some(_)) => "Only someone with this invite can join this room.",
            (Some(_), None) => "Anyone who knows this room's name can join it too.",
            (None, None) => "It leads to this server's first public room with a seat.",
        };
        let advice = match &invite.rendezvous {
            Some(rendezvous) if code_leads_here => {
                return Invitation::through_relay(invite, rendezvous);
            }
            Some(rendezvous) => format!("{advice} {}", relay_notice(rendezvous)),
            None => advice.to_owned(),
        };
        Invitation { code: None, invite: Some(invite.to_string()), advice, is_limited: false }
    }
}

fn relay_notice(rendezvous: &Rendezvous) -> String {
    let relay = match &rendezvous.url {
        Some(url) => format!("the relay at {}", url.host()),
        None => "a free relay run by n0, the makers of iroh".to_owned(),
    };
    format!("Friends anywhere can join, through {relay}. {WHAT_A_RELAY_SEES}")
}
