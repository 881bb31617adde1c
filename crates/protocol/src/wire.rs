//! The only calls to bincode, so that its limits are set once and it could be replaced in one place.

use bincode::config::{Config, standard};
use bincode::enc::write::SizeWriter;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The most text and numbers that one message may decode to. Unlimited, nine bytes can claim a gigabyte.
/// bincode does not count a list's length, so a false one still reserves up to 1 MiB for a moment.
const DECODED_LIMIT: usize = 16 * 1024;

/// The same for a file.
pub const FILE_LIMIT: usize = 128 << 20;

#[derive(Debug, thiserror::Error)]
pub enum WireError {
    #[error("malformed message: {0}")]
    Message(#[from] bincode::error::DecodeError),
    #[error("{0} stray bytes follow the message")]
    Trailing(usize),
}

fn config() -> impl Config {
    standard().with_limit::<DECODED_LIMIT>()
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(message, config()).expect("our own types always encode")
}

/// Adds the encoding to the end of `bytes`.
pub fn append(message: &impl Serialize, bytes: &mut Vec<u8>) {
    bincode::serde::encode_into_std_write(message, bytes, config())
        .expect("our own types always encode");
}

pub fn encoded_len(message: &impl Serialize) -> usize {
    let mut size = SizeWriter::default();
    bincode::serde::encode_into_writer(message, &mut size, config())
        .expect("our own types always encode");
    size.bytes_written
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, WireError> {
    match bincode::serde::decode_from_slice(bytes, config())? {
        (message, used) if used == bytes.len() => Ok(message),
        (_, used) => Err(WireError::Trailing(bytes.len() - used)),
    }
}

pub fn decode_file<T: DeserializeOwned>(mut bytes: &[u8]) -> Result<T, WireError> {
    take(&mut bytes)
}

/// Decodes one value from the front of `bytes`, and leaves them at what follows it. It has a file's
/// limit, so a value from a peer must hold no text.
pub fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, WireError> {
    let (message, used) =
        bincode::serde::decode_from_slice(bytes, standard().with_limit::<FILE_LIMIT>())?;
    *bytes = &bytes[used..];
    Ok(message)
}
