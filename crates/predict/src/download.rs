use std::sync::Arc;

use hitstop_sim::Content;
use hitstop_sim::content::{ContentError, Sources};

/// Why a server's content was refused.
#[derive(Debug, thiserror::Error)]
pub(crate) enum DownloadError {
    #[error("none was asked for")]
    Unasked,
    #[error("it is larger than any valid content")]
    TooLarge,
    #[error("its files cannot be told apart")]
    Malformed,
    #[error(transparent)]
    Invalid(#[from] ContentError),
    #[error("it does not have the hash that the server promised")]
    WrongHash,
}

/// A server's content, as its pieces arrive.
#[derive(Default)]
pub(crate) struct Download(Vec<u8>);

impl Download {
    pub fn add(&mut self, piece: &[u8]) -> Result<(), DownloadError> {
        let fits = self.0.len() + piece.len() <= Sources::MAX_PACK_BYTES;
        fits.then(|| self.0.extend(piece)).ok_or(DownloadError::TooLarge)
    }

    /// A stranger's content gets every check that a host's own files do.
    pub fn finish(&self, promised_hash: u64) -> Result<Arc<Content>, DownloadError> {
        let content = Content::parse(Sources::unpack(&self.0).ok_or(DownloadError::Malformed)?)?;
        (content.hash == promised_hash).then(|| Arc::new(content)).ok_or(DownloadError::WrongHash)
    }
}
