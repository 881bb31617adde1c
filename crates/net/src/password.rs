//! A server's password, and the proof that a client knows it.
//!
//! The proof is a SPAKE2 exchange. Whoever takes part without the password, as client or as server,
//! can try one guess in that handshake and none afterwards.

use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

use blake2::digest::{KeyInit, Mac};
use blake2::{Blake2s256, Blake2sMac256, Digest};
use icu_normalizer::ComposingNormalizerBorrowed;
use spake2::{Ed25519Group, Identity, Spake2};

const SHARE_LEN: usize = 33;

/// The server's share of the exchange.
pub(crate) type PasswordChallenge = [u8; SHARE_LEN];
/// The client's share, and then a tag that binds the exchange's key to one handshake.
pub(crate) type Proof = [u8; SHARE_LEN + 32];

/// A password of any length. Only its hash is kept.
#[derive(Clone, PartialEq, Eq)]
pub struct Password([u8; 32]);

/// What a server keeps between its challenge and the proof.
pub(crate) struct Verifier {
    password: Password,
    exchange: Spake2<Ed25519Group>,
}

impl Password {
    pub(crate) fn challenge(&self) -> (Verifier, PasswordChallenge) {
        let (exchange, share) = self.start(Spake2::start_b);
        (
            Verifier { password: self.clone(), exchange },
            share.try_into().expect("a share has one length"),
        )
    }

    /// `None` if the challenge is not one, as from a server that wants no password.
    pub(crate) fn prove(
        &self,
        challenge: &PasswordChallenge,
        handshake_hash: &[u8],
    ) -> Option<Proof> {
        let (exchange, mut proof) = self.start(Spake2::start_a);
        proof.extend(tag(exchange, challenge, handshake_hash)?.finalize().into_bytes());
        proof.try_into().ok()
    }

    fn start<T>(&self, side: impl FnOnce(&spake2::Password, &Identity, &Identity) -> T) -> T {
        side(&spake2::Password::new(self.0), &Identity::new(b"client"), &Identity::new(b"server"))
    }
}

impl Verifier {
    /// `password` is the one in force now, which may have changed since the challenge.
    pub fn accepts(self, password: &Password, handshake_hash: &[u8], proof: &Proof) -> bool {
        let (share, given) = proof.split_at(SHARE_LEN);
        self.password == *password
            && tag(self.exchange, share, handshake_hash)
                .is_some_and(|it| it.verify_slice(given).is_ok())
    }
}

fn tag(
    exchange: Spake2<Ed25519Group>,
    their_share: &[u8],
    handshake_hash: &[u8],
) -> Option<Blake2sMac256> {
    let key = exchange.finish(their_share).ok()?;
    Some(Blake2sMac256::new_from_slice(&key).ok()?.chain_update(handshake_hash))
}

impl From<&str> for Password {
    /// Keyboards and systems spell the same letters with different code points, and a password that
    /// is pasted or read from a file may bring its line end.
    fn from(text: &str) -> Self {
        let text =
            ComposingNormalizerBorrowed::new_nfkc().normalize(text.trim_end_matches(['\r', '\n']));
        Self(Blake2s256::digest(&*text).into())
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

    fn is_accepted(of_server: &str, of_client: &str, client_handshake: &[u8]) -> bool {
        let password = Password::from(of_server);
        let (verifier, challenge) = password.challenge();
        let proof = Password::from(of_client).prove(&challenge, client_handshake).unwrap();
        verifier.accepts(&password, b"first", &proof)
    }

    #[test]
    fn a_proof_holds_only_for_its_own_password_and_handshake() {
        assert!(is_accepted("swordfish", "swordfish", b"first"));
        assert!(!is_accepted("swordfish", "swordfish", b"second"));
        assert!(!is_accepted("swordfish", "Swordfish", b"first"));
    }

    #[test]
    fn an_impostor_cannot_test_the_right_password_against_a_proof_that_it_kept() {
        let (password, (_, challenge)) =
            (Password::from("swordfish"), Password::from("guess").challenge());
        let kept = password.prove(&challenge, b"first").unwrap();
        assert_ne!(password.prove(&challenge, b"first").unwrap(), kept);
        assert!(!password.challenge().0.accepts(&password, b"first", &kept));
    }

    #[test]
    fn a_handshake_that_began_under_an_old_password_is_refused() {
        let old = Password::from("old");
        let (verifier, challenge) = old.challenge();
        let proof = old.prove(&challenge, b"first").unwrap();
        assert!(!verifier.accepts(&"new".into(), b"first", &proof));
    }

    #[test]
    fn the_same_letters_are_the_same_password_however_they_were_typed() {
        for typed in ["cafe\u{301} 1", "café\u{a0}１", "café 1\r\n"] {
            assert!(is_accepted("café 1", typed, b"first"), "{typed:?}");
        }
    }

    #[test]
    fn debug_output_hides_the_password() {
        assert_eq!(format!("{:?}", Password::from("swordfish")), "Password(..)");
    }
}
