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
    #[error("malformed entity block: {0}")]
    Block(#[from] std::io::Error),
    #[error("{0} stray bytes follow the message")]
    Trailing(usize),
}

fn config() -> impl Config {
    standard().with_limit::<DECODED_LIMIT>()
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(message, config()).expect("our own types always encode")
}

pub fn encoded_len(message: &impl Serialize) -> usize {
    let mut size = SizeWriter::default();
    bincode::serde::encode_into_writer(message, &mut size, config())
        .expect("our own types always encode");
    size.bytes_written
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, WireError> {
    match decode_front(bytes)? {
        (message, []) => Ok(message),
        (_, rest) => Err(WireError::Trailing(rest.len())),
    }
}

pub fn decode_file<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, WireError> {
    Ok(bincode::serde::decode_from_slice(bytes, standard().with_limit::<FILE_LIMIT>())?.0)
}

/// Decodes one message and returns the bytes after it.
pub(crate) fn decode_front<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8]), WireError> {
    let (message, used) = bincode::serde::decode_from_slice(bytes, config())?;
    Ok((message, &bytes[used..]))
}
