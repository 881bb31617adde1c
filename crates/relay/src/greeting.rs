//! What is said on a connection's one stream, before any datagram.
//!
//! ```text
//! guest   the code's pass (16)   its own tag (16)
//! host    its invite, as text
//! ```
//!
//! A relay sees the host's public key, which is all that it takes to connect. The pass keeps it out.

use std::error::Error;

use blake2::{Blake2s128, Digest};
use hitstop_join::{CodeKeys, Invite};
use hitstop_net::Keypair;
use iroh::endpoint::Connection;

const MAX_INVITE_LENGTH: usize = 8 * 1024;

pub(crate) type AnyError = Box<dyn Error + Send + Sync>;

/// Makes a player the same source at one host each time, so that a limit or a ban on their address
/// holds. No other host sees the same tag, and nobody else can work it out.
fn tag(keys: &CodeKeys, player: &Keypair) -> [u8; 16] {
    Blake2s128::new_with_prefix(keys.pass).chain_update(player.secret()).finalize().into()
}

pub(crate) async fn greet(
    connection: &Connection,
    keys: &CodeKeys,
    player: &Keypair,
) -> Result<Invite, AnyError> {
    let (mut question, mut answer) = connection.open_bi().await?;
    question.write_all(&[keys.pass, tag(keys, player)].concat()).await?;
    question.finish()?;
    Ok(String::from_utf8(answer.read_to_end(MAX_INVITE_LENGTH).await?)?.parse()?)
}

/// Returns the guest's source. It is a hash of their tag, since the host's log shows it.
pub(crate) async fn answer(
    connection: &Connection,
    own_pass: [u8; 16],
    invite: impl FnOnce() -> Invite,
) -> Result<[u8; 7], AnyError> {
    let (mut answer, mut question) = connection.accept_bi().await?;
    let (mut pass, mut tag) = ([0; 16], [0; 16]);
    question.read_exact(&mut pass).await?;
    question.read_exact(&mut tag).await?;
    // One comparison of whole numbers, whose time does not tell how much of a guess was right.
    if u128::from_ne_bytes(pass) != u128::from_ne_bytes(own_pass) {
        return Err("the pass is wrong".into());
    }
    answer.write_all(invite().to_string().as_bytes()).await?;
    answer.finish()?;
    let hash = Blake2s128::digest(tag);
    Ok(std::array::from_fn(|index| hash[index]))
}
