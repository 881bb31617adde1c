//! Whatever could keep the window's thread waiting is done on another.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use arboard::Clipboard;
use hitstop_join::DEFAULT_PORT;
use hitstop_net::search_lan;
use hitstop_replay::{Blocks, Playback};

use super::progress::ProgressFiles;
use super::replays;
use super::worker::Worker;
use crate::connection::{self, JoinError, JoinPlan, LocalEnv, RoomConnection};
use crate::menu::flow::ShellEvent;
use crate::menu::state::{Field, SavedProgress};

const LAN_TIMEOUT: Duration = Duration::from_secs(1);

pub struct BackgroundJobs {
    pub local_env: LocalEnv,
    /// One thread both connects and disconnects, so a port or a slot is free before it is next wanted.
    joining: Worker<LocalEnv>,
    saving: Worker<LocalEnv>,
    /// It holds nothing for a user without a home, whose progress lasts until the game ends.
    progress: Worker<Option<ProgressFiles>>,
    lan_search: Worker<()>,
    /// Kept once opened, because on X11 what was copied lasts only as long as this does.
    clipboard: Worker<Option<Clipboard>>,
    attempt: Option<Attempt>,
    news: Receiver<ShellEvent>,
}

struct Attempt {
    outcome: Receiver<Result<RoomConnection, JoinError>>,
    cancelled: Arc<AtomicBool>,
}

impl BackgroundJobs {
    pub fn start(local_env: LocalEnv, progress: Option<ProgressFiles>) -> BackgroundJobs {
        let (reports, news) = mpsc::channel();
        BackgroundJobs {
            joining: Worker::start(local_env.clone(), reports.clone()),
            saving: Worker::start(local_env.clone(), reports.clone()),
            progress: Worker::start(progress, reports.clone()),
            lan_search: Worker::start((), reports.clone()),
            clipboard: Worker::start(None, reports),
            local_env,
            attempt: None,
            news,
        }
    }

    pub fn news(&self) -> impl Iterator<Item = ShellEvent> {
        self.news.try_iter()
    }

    pub fn connect(&mut self, join_plan: JoinPlan) {
        let ((report, outcome), cancelled) = (mpsc::channel(), Arc::<AtomicBool>::default());
        self.attempt = Some(Attempt { outcome, cancelled: cancelled.clone() });
        self.joining.run(move |local_env| {
            report.send(connection::take(join_plan, local_env, &cancelled)).unwrap_or_default();
            None
        });
    }

    pub fn poll_connection(&mut self) -> Option<Result<RoomConnection, JoinError>> {
        self.attempt.as_ref()?.outcome.try_recv().ok()
    }

    /// Also cancels an attempt that is under way.
    pub fn disconnect(&mut self, connection: Option<RoomConnection>) {
        let attempt = self.attempt.take();
        attempt.iter().for_each(|attempt| attempt.cancelled.store(true, Ordering::Relaxed));
        self.joining.run(move |_| {
            drop((connection, attempt));
            None
        });
    }

    pub fn file(&self, job: impl FnOnce(&mut LocalEnv) -> Option<ShellEvent> + Send + 'static) {
        self.saving.run(job);
    }

    pub fn progress(&self, job: impl FnOnce(&mut ProgressFiles) -> SavedProgress + Send + 'static) {
        self.progress.run(|files| Some(ShellEvent::Progress(job(files.as_mut()?).into())));
    }

    pub fn list_replays(&self) {
        self.file(|local_env| {
            Some(match local_env.data_dir().and_then(|it| Ok(replays::list(it)?)) {
                Ok(files) => ShellEvent::Replays(files),
                Err(error) => ShellEvent::Notice(format!("Cannot list the replays: {error:#}")),
            })
        });
    }

    pub fn open_replay(&self, path: PathBuf) {
        self.file(move |_| {
            Some(match Blocks::open(&path).and_then(Playback::new) {
                Ok(playback) => ShellEvent::ReplayOpened(Box::new(playback)),
                Err(error) => ShellEvent::Notice(format!("Cannot play that: {error}")),
            })
        });
    }

    pub fn search_lan(&self) {
        self.lan_search.run(|()| Some(ShellEvent::Found(search_lan(DEFAULT_PORT, LAN_TIMEOUT))));
    }

    pub fn copy(&self, text: String, notice: Option<&'static str>) {
        self.clipboard.run(move |kept| {
            Some(ShellEvent::Notice(
                match opened(kept).and_then(|clipboard| clipboard.set_text(text)) {
                    Ok(()) => notice?.to_owned(),
                    Err(error) => format!("Cannot copy: {error}"),
                },
            ))
        });
    }

    pub fn paste(&self, field: Field) {
        self.clipboard.run(move |kept| {
            let text = opened(kept).and_then(Clipboard::get_text).map_err(|error| match error {
                arboard::Error::ContentNotAvailable => "There is no text to paste.".to_owned(),
                error => format!("Cannot paste: {error}"),
            });
            Some(ShellEvent::Pasted(field, text))
        });
    }
}

fn opened(kept: &mut Option<Clipboard>) -> Result<&mut Clipboard, arboard::Error> {
    let clipboard = kept.take().map_or_else(Clipboard::new, Ok)?;
    Ok(kept.insert(clipboard))
}
