//! Who may join: bans, and an allow list.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use hitstop_net::{DisconnectReason, Fingerprint};
use ipnet::IpNet;
use serde::{Deserialize, Serialize};

/// Whom a ban or an entry of the allow list is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    fn covers(&self, key: Fingerprint, ip: IpAddr) -> bool {
        match self {
            Subject::Key(own) => *own == key,
            Subject::Range(range) => range.contains(&ip.to_canonical()),
        }
    }
}

/// Reads a range, or one address as the range of itself.
pub fn parse_range(text: &str) -> Option<IpNet> {
    let single = || text.parse().ok().map(|ip: IpAddr| ip.to_canonical().into());
    text.parse().ok().or_else(single).map(|range: IpNet| range.trunc())
}

impl FromStr for Subject {
    type Err = SubjectError;

    fn from_str(text: &str) -> Result<Subject, SubjectError> {
        let key = text.parse().ok().map(Subject::Key);
        key.or_else(|| parse_range(text).map(Subject::Range))
            .ok_or_else(|| SubjectError(text.into()))
    }
}

impl TryFrom<String> for Subject {
    type Error = SubjectError;

    fn try_from(text: String) -> Result<Subject, SubjectError> {
        text.trim().parse()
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

/// The rules in force now.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Access {
    pub banned: Vec<Subject>,
    /// With `None`, all who are not banned may join.
    pub allowed: Option<Vec<Subject>>,
}

impl Access {
    pub(crate) fn check(&self, key: Fingerprint, ip: IpAddr) -> Result<(), DisconnectReason> {
        let is_in = |list: &[Subject]| list.iter().any(|subject| subject.covers(key, ip));
        match &self.allowed {
            _ if is_in(&self.banned) => Err(DisconnectReason::Banned),
            Some(allowed) if !is_in(allowed) => Err(DisconnectReason::NotInvited),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ban_outranks_the_allow_list_and_a_range_covers_its_mapped_addresses() {
        let key = "0123456789abcdef0123456789abcdef";
        let access = Access {
            banned: vec!["192.0.2.77/24".parse().unwrap()],
            allowed: Some(vec![key.parse().unwrap(), "2001:db8::1".parse().unwrap()]),
        };
        let stranger = "f".repeat(32);
        let table = [
            (key, "::ffff:192.0.2.1", Err(DisconnectReason::Banned)),
            (key, "192.0.3.1", Ok(())),
            (&stranger, "2001:db8::1", Ok(())),
            (&stranger, "2001:db8::2", Err(DisconnectReason::NotInvited)),
        ];
        for (key, ip, verdict) in table {
            assert_eq!(access.check(key.parse().unwrap(), ip.parse().unwrap()), verdict, "{ip}");
        }
    }
}
