//! Which relays a program may contact.

use std::str::FromStr;

use hitstop_join::{CodeRelay, RelayUrl, RelayUrlError, Rendezvous};
use iroh::defaults::prod;

/// A code holds an index into this, so the order is fixed.
const PUBLIC_RELAYS: [&str; 4] = [
    prod::NA_EAST_RELAY_HOSTNAME,
    prod::NA_WEST_RELAY_HOSTNAME,
    prod::EU_RELAY_HOSTNAME,
    prod::AP_RELAY_HOSTNAME,
];

/// The value of `--relay`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum RelayChoice {
    /// Nothing was said. It contacts no relay, so a program with another default must replace it.
    #[default]
    Unset,
    Off,
    /// A host takes the nearest of iroh's. A guest goes wherever the code or the invite says.
    Public,
    /// No other is ever contacted.
    Own(RelayUrl),
}

/// Why a guest cannot go to a host's relay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoRelay {
    #[error("a code needs a relay, and none may be used; name one with --relay, or use an invite")]
    Off,
    #[error(
        "this code's host uses a relay of their own; ask for their invite, or start with --relay \
         and its URL"
    )]
    Unnamed,
    #[error(
        "this code is for a public relay, and --relay names another; start with --relay public"
    )]
    Another,
}

impl RelayChoice {
    /// `default` stands in for [`Unset`](Self::Unset).
    pub fn or(self, default: RelayChoice) -> RelayChoice {
        if self == RelayChoice::Unset { default } else { self }
    }

    /// Those that a host may wait at. None if it may not.
    pub(crate) fn for_host(&self) -> Vec<(CodeRelay, RelayUrl)> {
        match self {
            RelayChoice::Unset | RelayChoice::Off => Vec::new(),
            RelayChoice::Public => (0..PUBLIC_RELAYS.len() as u8)
                .map(|index| (CodeRelay::Public(index), public_relay(index)))
                .collect(),
            RelayChoice::Own(url) => vec![(CodeRelay::Own, url.clone())],
        }
    }

    pub(crate) fn for_guest(&self, rendezvous: &Rendezvous) -> Result<RelayUrl, NoRelay> {
        match (self, rendezvous.code.relay()) {
            (RelayChoice::Unset | RelayChoice::Off, _) => Err(NoRelay::Off),
            (RelayChoice::Public, CodeRelay::Public(index)) => Ok(public_relay(index)),
            (RelayChoice::Public, CodeRelay::Own) => rendezvous.url.clone().ok_or(NoRelay::Unnamed),
            (RelayChoice::Own(url), CodeRelay::Own) => Ok(url.clone()),
            (RelayChoice::Own(_), CodeRelay::Public(_)) => Err(NoRelay::Another),
        }
    }
}

fn public_relay(index: u8) -> RelayUrl {
    let url = format!("https://{}", PUBLIC_RELAYS[usize::from(index)]);
    url.parse().expect("iroh's host names are valid")
}

impl FromStr for RelayChoice {
    type Err = RelayUrlError;

    fn from_str(text: &str) -> Result<RelayChoice, RelayUrlError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "" => Ok(RelayChoice::Unset),
            "off" => Ok(RelayChoice::Off),
            "public" => Ok(RelayChoice::Public),
            _ => text.parse().map(RelayChoice::Own),
        }
    }
}

#[cfg(test)]
mod tests {
    use hitstop_join::Code;

    use super::*;

    #[test]
    fn a_guest_goes_only_where_its_flag_allows() {
        let (invited, named) = ("https://invited.example/", "http://named.example:3340/");
        let (public, own) = (CodeRelay::Public(2), CodeRelay::Own);
        let table = [
            ("", public, None, Err(NoRelay::Off)),
            (" OFF ", own, Some(invited), Err(NoRelay::Off)),
            ("public", public, Some(invited), Ok("https://euc1-1.relay.n0.iroh.link./")),
            ("public", own, Some(invited), Ok(invited)),
            ("public", own, None, Err(NoRelay::Unnamed)),
            (named, own, Some(invited), Ok(named)),
            (named, public, None, Err(NoRelay::Another)),
        ];
        for (flag, relay, url, expected) in table {
            let url = url.map(|it| it.parse().unwrap());
            let rendezvous = Rendezvous { code: Code::generate(relay), url };
            let found = flag.parse::<RelayChoice>().unwrap().for_guest(&rendezvous);
            assert_eq!(found.map(|it| it.to_string()), expected.map(str::to_owned), "{flag}");
        }
    }

    #[test]
    fn a_url_that_is_no_relays_or_holds_a_password_is_refused() {
        for text in ["relay.example.org", "ftp://example.org", "https://ada:pw@example.org", "on"] {
            assert_eq!(text.parse::<RelayChoice>(), Err(RelayUrlError), "{text}");
        }
    }
}
