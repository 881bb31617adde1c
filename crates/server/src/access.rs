//! Who may join and who may chat: bans, an allow list and mutes.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;
use std::time::Instant;

use hitstop_join::{DisconnectReason, bare_address};
use hitstop_net::{Fingerprint, Source, is_bridged};
use hitstop_protocol::Line;
use ipnet::IpNet;
use serde::{Deserialize, Serialize};

/// The bits of an IPv6 address that mark it as a mapped IPv4 address.
const MAPPED_PREFIX: u8 = 96;

/// Whom a ban, a mute or an entry of the allow list is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Subject {
    Key(Fingerprint),
    Range(IpNet),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is neither a key of 32 hexadecimal digits, nor an address or a range such as 192.0.2.0/24"
)]
pub struct SubjectError(String);

impl Subject {
    pub fn covers(&self, key: Fingerprint, ip: IpAddr) -> bool {
        match self {
            Subject::Key(own) => *own == key,
            Subject::Range(range) => range.contains(&ip.to_canonical()),
        }
    }
}

/// Reads a range, or one address as the range of itself. A port, as `players` prints it, is ignored.
pub fn parse_range(text: &str) -> Option<IpNet> {
    let text = bare_address(text);
    let with_port = || text.parse().ok().map(|address: SocketAddr| address.ip());
    let single = || text.trim_matches(['[', ']']).parse().ok().or_else(with_port).map(IpNet::from);
    let range: IpNet = text.parse().ok().or_else(single)?;
    // Players' addresses are compared in their IPv4 form.
    let unmapped =
        match (range.addr().to_canonical(), range.prefix_len().checked_sub(MAPPED_PREFIX)) {
            (ip @ IpAddr::V4(_), Some(length)) => IpNet::new(ip, length).ok()?,
            _ => range,
        };
    // The rest of a bridged address changes with each connection.
    let is_one_bridged = is_bridged(unmapped.addr()) && unmapped.prefix_len() > 64;
    Some(if is_one_bridged { Source::range_of(unmapped.addr()) } else { unmapped.trunc() })
}

impl FromStr for Subject {
    type Err = SubjectError;

    fn from_str(text: &str) -> Result<Subject, SubjectError> {
        // As the log and the server's greeting print it.
        let key = text.trim().trim_start_matches("key").trim_start_matches([' ', '=']).parse();
        (key.ok().map(Subject::Key))
            .or_else(|| parse_range(text).map(Subject::Range))
            .ok_or_else(|| SubjectError(text.into()))
    }
}

impl TryFrom<String> for Subject {
    type Error = SubjectError;

    fn try_from(text: String) -> Result<Subject, SubjectError> {
        text.parse()
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Subject::Key(key) => key.fmt(formatter),
            Subject::Range(range) => range.fmt(formatter),
        }
    }
}

impl From<Subject> for String {
    fn from(subject: Subject) -> String {
        subject.to_string()
    }
}

/// A ban or a mute that is in force.
#[derive(Clone, Debug, PartialEq)]
pub struct Sanction {
    pub who: Subject,
    /// Only to tell the player. It holds until it is left out of the rules.
    pub ends: Option<Instant>,
    pub reason: Option<Line>,
}

/// The rules in force now.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Access {
    pub banned: Vec<Sanction>,
    pub muted: Vec<Sanction>,
    /// With `None`, all who are not banned may join.
    pub allowed: Option<Vec<Subject>>,
}

impl Access {
    pub fn check(
        &self,
        now: Instant,
        key: Fingerprint,
        ip: IpAddr,
    ) -> Result<(), DisconnectReason> {
        self.check_bans(now, key, ip)?;
        match &self.allowed {
            Some(allowed) if !allowed.iter().any(|it| it.covers(key, ip)) => {
                Err(DisconnectReason::NotAllowed { key })
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn check_bans(
        &self,
        now: Instant,
        key: Fingerprint,
        ip: IpAddr,
    ) -> Result<(), DisconnectReason> {
        let Some(ban) = longest(&self.banned, key, ip) else { return Ok(()) };
        Err(DisconnectReason::Banned {
            seconds_left: ban.ends.map(|end| (end - now).as_secs_f64().ceil().max(1.0) as u64),
            reason: ban.reason.clone(),
        })
    }

    pub(crate) fn mute_of(&self, key: Fingerprint, ip: IpAddr) -> Option<&Sanction> {
        longest(&self.muted, key, ip)
    }
}

fn longest(sanctions: &[Sanction], key: Fingerprint, ip: IpAddr) -> Option<&Sanction> {
    sanctions
        .iter()
        .filter(|it| it.who.covers(key, ip))
        .max_by_key(|it| (it.ends.is_none(), it.ends))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ban_outranks_the_allow_list_and_a_range_covers_its_mapped_addresses() {
        let [key, stranger]: [Fingerprint; 2] = ["0", "f"].map(|it| it.repeat(32).parse().unwrap());
        let access = Access {
            banned: vec![Sanction {
                who: "192.0.2.77/24".parse().unwrap(),
                ends: None,
                reason: None,
            }],
            muted: Vec::new(),
            allowed: Some(vec![Subject::Key(key), "2001:db8::1".parse().unwrap()]),
        };
        let table = [
            (
                key,
                "::ffff:192.0.2.1",
                Err(DisconnectReason::Banned { seconds_left: None, reason: None }),
            ),
            (key, "192.0.3.1", Ok(())),
            (stranger, "2001:db8::1", Ok(())),
            (stranger, "2001:db8::2", Err(DisconnectReason::NotAllowed { key: stranger })),
        ];
        for (key, ip, verdict) in table {
            assert_eq!(access.check(Instant::now(), key, ip.parse().unwrap()), verdict, "{ip}");
        }
    }

    #[test]
    fn a_subject_is_read_as_the_server_prints_it() {
        let key = "0123456789abcdef0123456789abcdef";
        let table = [
            ("192.0.2.66:5000", "192.0.2.66/32"),
            ("[2001:db8::1]:5000", "2001:db8::1/128"),
            ("[2001:db8::1]", "2001:db8::1/128"),
            ("::ffff:192.0.2.9/120", "192.0.2.0/24"),
            ("[::ffff:192.0.2.9]:1", "192.0.2.9/32"),
            (&format!("key={key}"), key),
            (&key.to_uppercase(), key),
        ];
        for (typed, meant) in table {
            assert_eq!(typed.parse::<Subject>().unwrap().to_string(), meant);
        }
    }
}
