//! Keeps `rooms/` in the state folder in step with the runs in progress: one file for each.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use hitstop_progress::{FileError, read_folder, remove_file, write_file};
use hitstop_protocol::RunId;
use tracing::{info, warn};

use crate::{Remote, SavedRoom};

const SAVE_INTERVAL: Duration = Duration::from_millis(250);

pub struct RoomFiles {
    folder: PathBuf,
    /// What is on disk. A file that could not be read is not here, and so is never touched.
    written: BTreeMap<RunId, (PathBuf, SavedRoom)>,
    is_failing: bool,
}

/// The thread that saves. Dropping this saves once more, and waits for that.
pub struct RoomSaver {
    stop: Option<Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl RoomFiles {
    /// Also returns what is wrong with the files that cannot be used.
    pub fn open(state_dir: &Path) -> (RoomFiles, Vec<FileError>) {
        let folder = state_dir.join("rooms");
        let (files, errors) = read_folder::<SavedRoom>(&folder);
        let written = files.into_iter().map(|file| (file.1.checkpoint.run, file)).collect();
        (RoomFiles { folder, written, is_failing: false }, errors)
    }

    pub fn rooms(&self) -> Vec<SavedRoom> {
        self.written.values().map(|(_, room)| room.clone()).collect()
    }

    pub fn keep_saving(mut self, server: Remote) -> RoomSaver {
        let (stop, stopped) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut is_running = true;
            while is_running {
                is_running = stopped.recv_timeout(SAVE_INTERVAL) == Err(RecvTimeoutError::Timeout);
                self.save(server.with_sessions(|sessions, _| sessions.saved_rooms()));
            }
        });
        RoomSaver { stop: Some(stop), thread: Some(thread) }
    }

    /// Whatever fails is tried again next time.
    fn save(&mut self, rooms: Vec<SavedRoom>) {
        let rooms: BTreeMap<_, _> = rooms.into_iter().map(|it| (it.checkpoint.run, it)).collect();
        let mut fault = None;
        // Those that have ended go first, which matters more and also makes room.
        self.written.retain(|run, (path, _)| {
            rooms.contains_key(run) || remove_file(path).map_err(|it| fault = Some(it)).is_err()
        });
        for (run, room) in rooms {
            let path = match self.written.get(&run) {
                Some((_, written)) if *written == room => continue,
                Some((path, _)) => path.clone(),
                None => self.folder.join(format!("{:012x}.json", run.0)),
            };
            match write_file(&path, &room) {
                Ok(()) => drop(self.written.insert(run, (path, room))),
                Err(error) => fault = Some(error),
            }
        }
        match (std::mem::replace(&mut self.is_failing, fault.is_some()), fault) {
            (false, Some(error)) => {
                warn!(%error, "runs are not being saved, and would not outlast a restart")
            }
            (true, None) => info!("runs are being saved again"),
            _ => {}
        }
    }
}

impl Drop for RoomSaver {
    fn drop(&mut self) {
        self.stop = None;
        // A panic on that thread has already been reported there.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
