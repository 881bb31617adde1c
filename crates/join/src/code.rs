//! A code of twelve characters that leads to a host, and can be read aloud.
//!
//! Each character is five bits, in Crockford's base 32, which has no I, L, O or U:
//!
//! ```text
//! which relay (3 bits)   secret (52 bits)   check (5 bits)
//! ```

use std::fmt;
use std::str::FromStr;

use argon2::{Algorithm, Argon2, Params, Version};
use hitstop_net::random_bytes;
use icu_normalizer::ComposingNormalizerBorrowed;

const ALPHABET: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 12;
const GROUP: usize = 4;
const SECRET_BITS: u32 = 52;
const OWN_RELAY: u8 = 4;
/// Not zero, so that a row of zeros is no code.
const CHECK_START: u8 = 13;

/// What one guess costs. Changing any of these ends every stored code.
const ARGON2_KIB: u32 = 64 * 1024;
const ARGON2_PASSES: u32 = 3;
const ARGON2_SALT: &[u8] = b"hitstop code 1";

/// Whoever has it can join the host, and also pose as the host at its relay.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Code(u64);

/// Where a code's host waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeRelay {
    /// One of the four public relays.
    Public(u8),
    /// One that the host named, and that a guest must be told.
    Own,
}

/// What a code is stretched into.
#[derive(Clone)]
pub struct CodeKeys {
    /// The host's secret key at the relay, which sees the public half.
    pub host_key: [u8; 32],
    /// What a guest shows to the host. The relay never sees it.
    pub pass: [u8; 16],
}

impl fmt::Debug for CodeKeys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("CodeKeys(..)")
    }
}

/// Why text is not a [`Code`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("that is not a code; one looks like K7QM-2XPD-9WTA")]
    NotACode,
    #[error("that code is mistyped; check its {LENGTH} characters with the host")]
    Mistyped,
}

impl Code {
    pub fn generate(relay: CodeRelay) -> Code {
        Code(u64::from_le_bytes(random_bytes())).at(relay)
    }

    /// The same secret, at another relay.
    pub fn at(self, relay: CodeRelay) -> Code {
        let number = match relay {
            CodeRelay::Public(index) => index % OWN_RELAY,
            CodeRelay::Own => OWN_RELAY,
        };
        Code(u64::from(number) << SECRET_BITS | self.secret())
    }

    pub fn relay(self) -> CodeRelay {
        match (self.0 >> SECRET_BITS) as u8 {
            OWN_RELAY => CodeRelay::Own,
            index => CodeRelay::Public(index),
        }
    }

    /// Takes about a fifth of a second, on purpose.
    pub fn derive_keys(self) -> CodeKeys {
        let params = Params::new(ARGON2_KIB, ARGON2_PASSES, 1, None).expect("they are in range");
        let mut bytes = [0; 48];
        Argon2::new(Algorithm::Argon2id, Version::V0x13, params)
            .hash_password_into(&self.secret().to_be_bytes(), ARGON2_SALT, &mut bytes)
            .expect("the lengths are in range");
        CodeKeys {
            host_key: std::array::from_fn(|index| bytes[index]),
            pass: std::array::from_fn(|index| bytes[32 + index]),
        }
    }

    pub(crate) fn to_bits(self) -> u64 {
        self.0
    }

    pub(crate) fn from_bits(bits: u64) -> Option<Code> {
        (bits >> SECRET_BITS <= OWN_RELAY.into()).then_some(Code(bits))
    }

    fn secret(self) -> u64 {
        self.0 & ((1 << SECRET_BITS) - 1)
    }

    fn digits(self) -> [u8; LENGTH] {
        let mut digits =
            std::array::from_fn(|index| (self.0 << 5 >> (5 * (LENGTH - 1 - index))) as u8 & 31);
        digits[LENGTH - 1] = checksum(&digits);
        digits
    }
}

/// The digits as a polynomial over GF(32). It is zero for a code, and never for one with a single
/// wrong character or with two exchanged.
fn checksum(digits: &[u8]) -> u8 {
    let times_x = |sum: u8| sum << 1 ^ if sum & 0b10000 == 0 { 0 } else { 0b100101 };
    digits.iter().fold(CHECK_START, |sum, digit| times_x(sum) ^ digit)
}

fn digit(character: char) -> Option<u8> {
    let meant = match character.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    ALPHABET.find(meant).map(|index| index as u8)
}

/// A word processor turns a hyphen into any of these.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// Whether it is three groups of four, as a code is shown.
pub(crate) fn is_grouped(text: &str) -> bool {
    text.split(is_separator).map(|group| group.chars().count()).eq([GROUP; LENGTH / GROUP])
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, digit) in self.digits().into_iter().map(usize::from).enumerate() {
            let dash = if index > 0 && index % GROUP == 0 { "-" } else { "" };
            write!(f, "{dash}{}", &ALPHABET[digit..=digit])?;
        }
        Ok(())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Code(..)")
    }
}

impl FromStr for Code {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<Code, CodeError> {
        // An input method may type full-width letters.
        let text = ComposingNormalizerBorrowed::new_nfkc().normalize(text);
        let characters = || text.chars().filter(|&it| !is_separator(it));
        if characters().count().abs_diff(LENGTH) > 1 || !characters().all(char::is_alphanumeric) {
            return Err(CodeError::NotACode);
        }
        let digits: Option<Vec<u8>> = characters().map(digit).collect();
        digits
            .filter(|digits| digits.len() == LENGTH && checksum(digits) == 0)
            .map(|digits| digits.into_iter().fold(0, |bits, digit| bits << 5 | u64::from(digit)))
            .and_then(|bits| Code::from_bits(bits >> 5))
            .ok_or(CodeError::Mistyped)
    }
}
