//! Long-lived X25519 keys, which are the identities of clients and servers.

use std::fmt;
use std::str::FromStr;

use blake2::{Blake2s128, Digest};
use data_encoding::HEXLOWER_PERMISSIVE as HEX;
use serde::{Deserialize, Serialize};
use snow::params::DHChoice;
use snow::resolvers::{CryptoResolver, DefaultResolver};

pub(crate) const KEY_LEN: usize = 32;

/// A secret key and its public half.
#[derive(Clone)]
pub struct Keypair {
    secret: [u8; KEY_LEN],
    public: PublicKey,
}

impl Keypair {
    /// A new identity, from the operating system's randomness.
    pub fn generate() -> Self {
        Self::from_secret(random_bytes())
    }

    pub fn public(&self) -> PublicKey {
        self.public
    }

    pub fn from_secret(secret: [u8; KEY_LEN]) -> Self {
        let mut curve =
            DefaultResolver.resolve_dh(&DHChoice::Curve25519).expect("snow is built with X25519");
        curve.set(&secret);
        let public = curve.pubkey().try_into().expect("an X25519 key has 32 bytes");
        Self { secret, public: PublicKey(public) }
    }

    /// For storing the key. Whoever learns it can pose as its owner.
    pub fn secret(&self) -> &[u8; KEY_LEN] {
        &self.secret
    }
}

impl fmt::Debug for Keypair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Keypair").field("public", &self.public).finish_non_exhaustive()
    }
}

/// The half of a key that the other end learns in the handshake.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PublicKey(pub(crate) [u8; KEY_LEN]);

impl PublicKey {
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint(Blake2s128::digest(self.0).into())
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PublicKey({})", self.fingerprint())
    }
}

/// A 128-bit hash of a public key, written as 32 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Fingerprint(pub [u8; 16]);

/// Text that is not a [`Fingerprint`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a key fingerprint is 32 hexadecimal digits")]
pub struct FingerprintError;

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&HEX.encode(&self.0))
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fingerprint({self})")
    }
}

impl FromStr for Fingerprint {
    type Err = FingerprintError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        from_hex(text).map(Self).ok_or(FingerprintError)
    }
}

fn from_hex<const N: usize>(text: &str) -> Option<[u8; N]> {
    HEX.decode(text.as_bytes()).ok()?.try_into().ok()
}

/// From the system's secure source.
pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system provides randomness");
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fingerprint_survives_being_written_down() {
        let fingerprint = Keypair::generate().public().fingerprint();
        assert_eq!(fingerprint.to_string().parse(), Ok(fingerprint));
        assert_eq!(fingerprint.to_string()[2..].parse::<Fingerprint>(), Err(FingerprintError));
    }

    #[test]
    fn debug_output_shows_only_the_public_half() {
        let keypair = Keypair::generate();
        let expected = format!("Keypair {{ public: {:?}, .. }}", keypair.public());
        assert_eq!(format!("{keypair:?}"), expected);
    }
}
