//! The kinds of value that settings have. Each is checked alike in a flag, a variable and a file.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;

use clap::ValueEnum;
use hitstop_join::{DEFAULT_PORT, bare_address};
use hitstop_protocol::Line;
use hitstop_relay::RelayChoice;
use ipnet::IpNet;
use serde::{Deserialize, Deserializer, de};
use tracing::level_filters::LevelFilter;

use crate::parse_range;

const MOTD_LINES: usize = 5;
/// With its port, it must fit an invite.
const MAX_HOST_LENGTH: usize = 249;

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Within<const MIN: u32, const MAX: u32>(pub u32);

impl<const MIN: u32, const MAX: u32> Within<MIN, MAX> {
    pub fn get(self) -> usize {
        self.0 as usize
    }
}

impl<const MIN: u32, const MAX: u32> FromStr for Within<MIN, MAX> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.trim().parse().ok().filter(|number| (MIN..=MAX).contains(number));
        number.map(Within).ok_or(format!("expected a whole number from {MIN} to {MAX}"))
    }
}

impl<const MIN: u32, const MAX: u32> TryFrom<toml::Value> for Within<MIN, MAX> {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        value.to_string().parse().map_err(|expected| format!("{expected}, not {value}"))
    }
}

#[derive(Clone, Copy)]
pub struct ListenAddress(pub SocketAddr);

impl FromStr for ListenAddress {
    type Err = String;

    fn from_str(text: &str) -> Result<ListenAddress, String> {
        let text = bare_address(text);
        let bare = bare_ip(text).map(|ip| SocketAddr::new(ip, DEFAULT_PORT));
        let address = bare.or_else(|| text.trim().to_socket_addrs().ok()?.next());
        let expected = "expected an address such as 0.0.0.0:7777, [::]:7777 or localhost:7777";
        address.map(ListenAddress).ok_or(expected.into())
    }
}

fn bare_ip(text: &str) -> Option<IpAddr> {
    text.trim().trim_matches(['[', ']']).parse().ok()
}

#[derive(Clone)]
pub struct PublicAddress {
    /// An IP address or a name.
    pub host: String,
    pub port: Option<u16>,
}

impl FromStr for PublicAddress {
    type Err = String;

    fn from_str(text: &str) -> Result<PublicAddress, String> {
        let (text, expected) = (bare_address(text), "expected a host, or host:port");
        let (host, port) = match text.rsplit_once(':').filter(|_| bare_ip(text).is_none()) {
            Some((host, port)) => {
                (host, Some(port.parse().ok().filter(|&it| it > 0).ok_or(expected)?))
            }
            None => (text, None),
        };
        let is_plain = |it: char| it.is_ascii_alphanumeric() || "-._".contains(it);
        match bare_ip(host) {
            Some(ip) if ip.is_unspecified() => {
                Err("expected an address at which players can reach this server".into())
            }
            Some(ip) => Ok(PublicAddress { host: ip.to_string(), port }),
            None if (1..=MAX_HOST_LENGTH).contains(&host.len()) && host.chars().all(is_plain) => {
                Ok(PublicAddress { host: host.to_ascii_lowercase(), port })
            }
            None => Err(expected.into()),
        }
    }
}

#[derive(Clone, Copy)]
pub struct AddressRange(pub IpNet);

impl FromStr for AddressRange {
    type Err = String;

    fn from_str(text: &str) -> Result<AddressRange, String> {
        let expected = "expected an address, or a range such as 192.0.2.0/24";
        parse_range(text.trim()).map(AddressRange).ok_or(expected.into())
    }
}

#[derive(Clone)]
pub struct Relay(pub RelayChoice);

impl FromStr for Relay {
    type Err = String;

    fn from_str(text: &str) -> Result<Relay, String> {
        text.parse().map(Relay).map_err(|error| format!("{error}"))
    }
}

#[derive(Clone)]
pub struct Motd(pub Vec<Line>);

impl FromStr for Motd {
    type Err = String;

    fn from_str(text: &str) -> Result<Motd, String> {
        let lines = text.lines().filter(|line| !line.trim().is_empty()).map(str::parse);
        match lines.collect::<Result<Vec<Line>, _>>() {
            Ok(lines) if lines.len() <= MOTD_LINES => Ok(Motd(lines)),
            Ok(_) => Err(format!("it can have at most {MOTD_LINES} lines")),
            Err(error) => Err(format!("one of its lines will not do: {error}")),
        }
    }
}

macro_rules! written_as_text {
    ($($kind:ty),*) => {$(
        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                String::deserialize(source)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}

written_as_text!(ListenAddress, Motd, Relay);

/// A list, or one text where a list of one is meant.
pub fn one_or_many<'de, D, T>(source: D) -> Result<Vec<T>, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err = String>,
{
    let items = match toml::Value::deserialize(source)? {
        toml::Value::Array(items) => items,
        item => vec![item],
    };
    let parse = |item: &toml::Value| {
        let parsed = item.as_str().ok_or("expected text in quotes".into()).and_then(str::parse);
        parsed.map_err(|expected| de::Error::custom(format!("{expected}, not {item}")))
    };
    items.iter().map(parse).collect()
}

#[derive(Clone, Copy, PartialEq, Deserialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum LogFormat {
    Text,
    Json,
}

#[derive(Clone, Copy, Deserialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum LogLevel {
    Error,
    Warn,
    Info,
    Debug,
    Trace,
}

impl From<LogLevel> for LevelFilter {
    fn from(level: LogLevel) -> LevelFilter {
        match level {
            LogLevel::Error => LevelFilter::ERROR,
            LogLevel::Warn => LevelFilter::WARN,
            LogLevel::Info => LevelFilter::INFO,
            LogLevel::Debug => LevelFilter::DEBUG,
            LogLevel::Trace => LevelFilter::TRACE,
        }
    }
}
