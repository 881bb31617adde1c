use std::sync::Arc;

use hitstop_sim::Content;
use hitstop_sim::content::Sources;
use tracing::warn;

/// A server's content, as its pieces arrive.
#[derive(Default)]
pub(crate) struct Download(Vec<u8>);

impl Download {
    /// `None` past the size of any valid content.
    pub fn add(&mut self, piece: &[u8]) -> Option<()> {
        (self.0.len() + piece.len() <= Sources::LARGEST_PACK).then(|| self.0.extend(piece))
    }

    /// A stranger's content gets every check that a host's own files do.
    pub fn finish(&self, promised_hash: u64) -> Option<Arc<Content>> {
        let parsed = Content::parse(Sources::unpack(&self.0)?);
        let content =
            parsed.inspect_err(|fault| warn!(?fault, "the server's content is invalid")).ok()?;
        (content.hash == promised_hash).then(|| Arc::new(content))
    }
}
