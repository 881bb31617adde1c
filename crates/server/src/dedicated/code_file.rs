//! The server's code. It outlasts a restart, so that players come back by themselves.

use std::path::{Path, PathBuf};

use hitstop_join::{Code, load_code, replace_file};
use hitstop_relay::RelayHost;
use tracing::warn;

pub struct CodeFile {
    path: PathBuf,
    pub stored: Option<Code>,
    is_announced: bool,
}

impl CodeFile {
    pub fn open(state_dir: &Path) -> anyhow::Result<CodeFile> {
        let path = state_dir.join("server.code");
        Ok(CodeFile { stored: load_code(&path)?, path, is_announced: false })
    }

    /// Once the relay is known, saves the code and returns the line that announces it.
    pub fn announce(&mut self, relay: &RelayHost) -> Option<String> {
        let code = relay.rendezvous().filter(|_| !self.is_announced)?.code;
        self.is_announced = true;
        if self.stored != Some(code)
            && let Err(error) = replace_file(&self.path, &format!("{code}\n"))
        {
            warn!(%error, "the code will not outlast a restart");
        }
        Some(format!("code {code}"))
    }
}
