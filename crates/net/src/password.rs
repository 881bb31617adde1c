//! A server's password, and the proof that a client knows it.

use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

use blake2::digest::{KeyInit, Mac};
use blake2::{Blake2s256, Blake2sMac256, Digest};

/// Shows knowledge of a password. It is bound to one handshake and is of no use in another.
pub(crate) type Proof = [u8; 32];

/// A password of any length. Only its hash is kept.
#[derive(Clone)]
pub struct Password([u8; 32]);

impl Password {
    pub(crate) fn prove(&self, handshake_hash: &[u8]) -> Proof {
        self.mac(handshake_hash).finalize().into_bytes().into()
    }

    /// Compares in constant time.
    pub(crate) fn verify(&self, handshake_hash: &[u8], proof: &Proof) -> bool {
        self.mac(handshake_hash).verify_slice(proof).is_ok()
    }

    fn mac(&self, handshake_hash: &[u8]) -> Blake2sMac256 {
        Blake2sMac256::new(&self.0.into()).chain_update(handshake_hash)
    }
}

impl From<&str> for Password {
    fn from(text: &str) -> Self {
        Self(Blake2s256::digest(text).into())
    }
}

impl FromStr for Password {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(text.into())
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proof_holds_only_for_its_own_handshake() {
        let password = Password::from("swordfish");
        let proof = password.prove(b"first");
        assert!(password.verify(b"first", &proof));
        assert!(!password.verify(b"second", &proof));
    }

    #[test]
    fn debug_output_hides_the_password() {
        assert_eq!(format!("{:?}", Password::from("swordfish")), "Password(..)");
    }
}
