//! The three messages of Noise XX, and what rides in them.
//!
//! ```text
//! message 1   no payload
//! message 2   connection id (4)   a password challenge, or zeros (33)
//! message 3   0, or 1 and a password proof (65)   join request
//! ```
//!
//! snow rolls back after a message that fails to authenticate, so a forgery does not spoil a
//! handshake in progress.

use snow::{Builder, HandshakeState, StatelessTransportState};

use super::MAX_GREETING;
use super::wire::MAGIC;
use crate::datagram::take;
use crate::framing::tunnel::{ConnectionId, TAG_LEN};
use crate::identity::KEY_LEN;
use crate::password::{PasswordChallenge, Proof, Verifier};
use crate::{CloseReason, Keypair, ListenerConfig, MAX_DATAGRAM, Password, PublicKey, Version};

const PATTERN: &str = "Noise_XX_25519_ChaChaPoly_BLAKE2s";

/// Message 1: the client's ephemeral key.
pub(crate) type Initiation = [u8; KEY_LEN];

/// The size of message 2: an ephemeral key, then the static key and the payload, each encrypted.
pub(super) const RESPONSE_LEN: usize =
    2 * KEY_LEN + size_of::<ConnectionId>() + size_of::<PasswordChallenge>() + 2 * TAG_LEN;
const NO_CHALLENGE: PasswordChallenge = [0; _];

/// The client's side, from message 1 to message 3.
pub(crate) struct Initiator {
    state: HandshakeState,
    pub initiation: Initiation,
    challenge: PasswordChallenge,
}

impl Initiator {
    pub fn new(version: Version, keypair: &Keypair) -> Self {
        let mut state = start(version, keypair, |builder| builder.build_initiator());
        let initiation = write(&mut state, &[]).try_into().expect("message 1 is one key");
        Self { state, initiation, challenge: NO_CHALLENGE }
    }

    /// Reads message 2, in which the server proves that it holds the key returned.
    pub fn read_response(&mut self, response: &[u8]) -> Option<(ConnectionId, PublicKey)> {
        let mut payload = [0; RESPONSE_LEN];
        self.state.read_message(response, &mut payload).ok()?;
        let mut payload = &payload[..];
        let id = take(&mut payload)?;
        self.challenge = take(&mut payload)?;
        Some((id, remote_key(&self.state)?))
    }

    /// Writes message 3. Call it only once the key from [`Self::read_response`] is trusted.
    pub fn finish(
        mut self,
        password: Option<&Password>,
        request: &[u8],
    ) -> (Vec<u8>, StatelessTransportState) {
        let proof =
            password.and_then(|it| it.prove(&self.challenge, self.state.get_handshake_hash()));
        let mut payload = vec![u8::from(proof.is_some())];
        payload.extend(proof.into_iter().flatten());
        payload.extend(request);
        (write(&mut self.state, &payload), into_keys(self.state))
    }
}

/// The server's side, from message 1 to message 3.
pub(super) struct Responder {
    state: HandshakeState,
    pub response: Vec<u8>,
    verifier: Option<Verifier>,
}

/// What a client says in message 3.
pub(crate) struct JoinAttempt {
    pub key: PublicKey,
    /// The join request, unless the application is refused as it stands.
    pub request: Result<Vec<u8>, CloseReason>,
}

impl Responder {
    pub fn new(config: &ListenerConfig, id: ConnectionId, initiation: &Initiation) -> Option<Self> {
        let mut state = start(config.version, &config.keypair, |builder| builder.build_responder());
        state.read_message(initiation, &mut []).ok()?;
        let (verifier, challenge) = config.password.as_ref().map(Password::challenge).unzip();
        let response = write(&mut state, &[&id[..], &challenge.unwrap_or(NO_CHALLENGE)].concat());
        Some(Self { state, response, verifier })
    }

    /// Reads message 3, or returns `None` for a forgery.
    pub fn read_finish(
        &mut self,
        finish: &[u8],
        password: Option<&Password>,
    ) -> Option<JoinAttempt> {
        let handshake_hash = self.state.get_handshake_hash().to_vec();
        let mut payload = [0; MAX_DATAGRAM];
        let length = self.state.read_message(finish, &mut payload).ok()?;
        let request = match (split_payload(&payload[..length]), password) {
            (None, _) => Err(CloseReason::ProtocolViolation),
            (Some((None, _)), Some(_)) => Err(CloseReason::PasswordRequired),
            (Some((Some(proof), _)), Some(password))
                if !self
                    .verifier
                    .take()
                    .is_some_and(|it| it.accepts(password, &handshake_hash, &proof)) =>
            {
                Err(CloseReason::WrongPassword)
            }
            (Some((_, request)), _) => Ok(request.to_vec()),
        };
        Some(JoinAttempt { key: remote_key(&self.state)?, request })
    }

    /// Call it only after [`Self::read_finish`] has succeeded.
    pub fn into_keys(self) -> StatelessTransportState {
        into_keys(self.state)
    }
}

fn split_payload(mut payload: &[u8]) -> Option<(Option<Proof>, &[u8])> {
    let proof = match take(&mut payload)? {
        [0] => None,
        [1] => Some(take(&mut payload)?),
        _ => return None,
    };
    (payload.len() <= MAX_GREETING).then_some((proof, payload))
}

fn start(
    version: Version,
    keypair: &Keypair,
    build: impl FnOnce(Builder) -> Result<HandshakeState, snow::Error>,
) -> HandshakeState {
    // The version travels in clear; as the prologue it is authenticated too.
    let prologue = [&MAGIC[..], &version.0.to_be_bytes()].concat();
    PATTERN
        .parse()
        .and_then(|pattern| Builder::new(pattern).local_private_key(keypair.secret()))
        .and_then(|builder| builder.prologue(&prologue))
        .and_then(build)
        .expect("snow is built with this pattern's primitives")
}

fn write(state: &mut HandshakeState, payload: &[u8]) -> Vec<u8> {
    let mut message = [0; MAX_DATAGRAM];
    let length = state.write_message(payload, &mut message).expect("it is our turn, and it fits");
    message[..length].to_vec()
}

fn remote_key(state: &HandshakeState) -> Option<PublicKey> {
    state.get_remote_static()?.try_into().ok().map(PublicKey)
}

fn into_keys(state: HandshakeState) -> StatelessTransportState {
    state.into_stateless_transport_mode().expect("all three messages have passed")
}
