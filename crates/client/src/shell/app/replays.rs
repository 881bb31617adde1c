//! The replays on this machine: recording games, and listing what has been recorded.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fs, io};

use anyhow::Context;
use hitstop_predict::Observer;
use hitstop_protocol::{Member, Step};
use hitstop_replay::{Archive, ArchiveHandle, FOLDER, Recorder};
use hitstop_sim::Sim;

use crate::connection::LocalEnv;
use crate::menu::settings::REPLAY_QUOTA_MB;
use crate::menu::state::ReplayFile;

/// Starts the thread that writes replays when it is first needed.
#[derive(Default)]
pub struct ReplayWriter {
    archive: Option<Archive>,
    files: Arc<AtomicU64>,
}

impl ReplayWriter {
    pub fn observer(&mut self, local_env: &LocalEnv) -> anyhow::Result<Box<dyn Observer>> {
        let start = || {
            Archive::start(local_env.data_dir()?, REPLAY_QUOTA_MB * 1_000_000).context("no thread")
        };
        let archive = self.archive.take().map_or_else(start, Ok)?;
        let handle = self.archive.insert(archive).handle();
        Ok(Box::new(GameRecorder { handle, files: self.files.clone(), recorder: None }))
    }
}

/// Records a client's confirmed world. A reconnect or a repair begins a new file.
struct GameRecorder {
    handle: ArchiveHandle,
    files: Arc<AtomicU64>,
    recorder: Option<Recorder>,
}

impl Observer for GameRecorder {
    fn restart(&mut self) {
        self.recorder = None;
    }

    fn apply(&mut self, step: &Step, sim: &mut Sim, roster: &[Member]) {
        let number = || self.files.fetch_add(1, Ordering::Relaxed) + 1;
        let recorder =
            self.recorder.get_or_insert_with(|| Recorder::new(&self.handle, number(), sim));
        match recorder.is_over() {
            true => sim.apply(step),
            false => drop(recorder.apply(step, sim, roster)),
        }
    }
}

/// The newest first. Any replay that is copied into the folder is listed too.
pub fn list(data_dir: &Path) -> io::Result<Vec<ReplayFile>> {
    let entries = match fs::read_dir(data_dir.join(FOLDER)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let describe = |entry: fs::DirEntry| {
        let path =
            Some(entry.path()).filter(|it| it.extension().is_some_and(|it| it == "replay"))?;
        let metadata = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
        Some(ReplayFile { path, bytes: metadata.len(), ended: metadata.modified().ok()? })
    };
    let mut files: Vec<_> = entries.flatten().filter_map(describe).collect();
    files.sort_by_key(|file| Reverse(file.ended));
    Ok(files)
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use hitstop_harness::test_rig::{TestRig, guest};
    use hitstop_protocol::GameMode;
    use hitstop_replay::{Blocks, Ending, Finding, Playback, verify};

    use super::*;

    #[test]
    fn a_game_that_is_joined_halfway_is_recorded_listed_played_and_verified() {
        let folder = tempfile::tempdir().unwrap();
        let local_env = LocalEnv {
            data_dir: Some(folder.path().into()),
            bind: None,
            public_address: None,
            relay: Default::default(),
        };
        assert!(list(folder.path()).unwrap().is_empty());
        let mut rig = TestRig::new(|settings| settings.mode = GameMode::Run);
        rig.join(guest("Ada"));
        rig.run(6.0);
        rig.join(guest("Bo"));
        let mut recording = ReplayWriter::default();
        rig.players[1].client.set_observer(Some(recording.observer(&local_env).unwrap()));
        rig.players[1].loss = 0.1;
        rig.run(7.0);
        rig.players[1].client.set_observer(None);
        recording.archive.take().unwrap().wait();

        let [file] = &list(folder.path()).unwrap()[..] else { panic!("one file") };
        let playback = Playback::new(Blocks::open(&file.path).unwrap()).unwrap();
        assert!((380..=420).contains(&playback.length()), "{}", playback.length());
        assert!(playback.pilots().values().map(|name| name.as_str()).eq(["Ada", "Bo"]));
        let checked =
            verify(Blocks::open(&file.path).unwrap(), |_| ControlFlow::Continue(())).unwrap();
        assert_eq!(
            (checked.finding, checked.checksums),
            (Finding::Matches(Some(Ending::Closed)), playback.length().div_ceil(60).into())
        );
    }
}
