//! Where a host behind any router can be met.

use std::fmt;
use std::str::FromStr;

use url::{Host, Url};

use crate::{Code, CodeRelay};

/// It must fit an invite.
const MAX_URL_LENGTH: usize = 255;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rendezvous {
    pub code: Code,
    /// An invite has it, if the host named its relay.
    pub url: Option<RelayUrl>,
}

impl Rendezvous {
    /// For a host who waits at `relay`. A public one's URL is left out, since the code names it.
    pub fn new(code: Code, relay: &RelayUrl) -> Rendezvous {
        Rendezvous { code, url: (code.relay() == CodeRelay::Own).then(|| relay.clone()) }
    }
}

/// The HTTP or HTTPS address of an iroh relay. It holds no password, since every invite shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RelayUrl(Url);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a relay's URL, such as https://relay.example.org, or \"public\" or \"off\"")]
pub struct RelayUrlError;

impl RelayUrl {
    pub fn url(&self) -> &Url {
        &self.0
    }

    /// Its host, as a person would name it.
    pub fn host(&self) -> &str {
        self.0.host_str().unwrap_or_default().trim_end_matches('.')
    }

    pub fn is_loopback(&self) -> bool {
        match self.0.host() {
            Some(Host::Ipv4(ip)) => ip.is_loopback(),
            Some(Host::Ipv6(ip)) => ip.is_loopback(),
            _ => self.host() == "localhost",
        }
    }
}

impl FromStr for RelayUrl {
    type Err = RelayUrlError;

    fn from_str(text: &str) -> Result<RelayUrl, RelayUrlError> {
        let is_usable = |url: &Url| {
            matches!(url.scheme(), "http" | "https")
                && url.username().is_empty()
                && url.password().is_none()
                && url.port() != Some(0)
                && url.as_str().len() <= MAX_URL_LENGTH
        };
        Url::parse(text).ok().filter(is_usable).map(RelayUrl).ok_or(RelayUrlError)
    }
}

impl fmt::Display for RelayUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
