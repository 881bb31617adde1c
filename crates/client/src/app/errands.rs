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

use super::replays;
use super::worker::Worker;
use crate::flow::{Field, News};
use crate::seat::{self, Order, Premises, Refusal, Seat};

const LAN_PATIENCE: Duration = Duration::from_secs(1);

pub struct Errands {
    pub premises: Premises,
    /// One thread both takes and leaves seats, so a port or a slot is free before it is next wanted.
    usher: Worker<Premises>,
    clerk: Worker<Premises>,
    scout: Worker<()>,
    /// Kept once opened, because on X11 what was copied lasts only as long as this does.
    clipboard: Worker<Option<Clipboard>>,
    attempt: Option<Attempt>,
    news: Receiver<News>,
}

struct Attempt {
    outcome: Receiver<Result<Seat, Refusal>>,
    cancelled: Arc<AtomicBool>,
}

impl Errands {
    pub fn start(premises: Premises) -> Errands {
        let (reports, news) = mpsc::channel();
        Errands {
            usher: Worker::start(premises.clone(), reports.clone()),
            clerk: Worker::start(premises.clone(), reports.clone()),
            scout: Worker::start((), reports.clone()),
            clipboard: Worker::start(None, reports),
            premises,
            attempt: None,
            news,
        }
    }

    pub fn news(&self) -> impl Iterator<Item = News> {
        self.news.try_iter()
    }

    pub fn take_seat(&mut self, order: Order) {
        let ((report, outcome), cancelled) = (mpsc::channel(), Arc::<AtomicBool>::default());
        self.attempt = Some(Attempt { outcome, cancelled: cancelled.clone() });
        self.usher.run(move |premises| {
            report.send(seat::take(order, premises, &cancelled)).unwrap_or_default();
            None
        });
    }

    pub fn poll_seat(&mut self) -> Option<Result<Seat, Refusal>> {
        self.attempt.as_ref()?.outcome.try_recv().ok()
    }

    /// Also cancels an attempt that is under way.
    pub fn leave_seat(&mut self, seat: Option<Seat>) {
        let attempt = self.attempt.take();
        attempt.iter().for_each(|attempt| attempt.cancelled.store(true, Ordering::Relaxed));
        self.usher.run(move |_| {
            drop((seat, attempt));
            None
        });
    }

    pub fn file(&self, job: impl FnOnce(&mut Premises) -> Option<News> + Send + 'static) {
        self.clerk.run(job);
    }

    pub fn list_replays(&self) {
        self.file(|premises| {
            Some(match premises.data_dir().and_then(|it| Ok(replays::list(it)?)) {
                Ok(files) => News::Replays(files),
                Err(error) => News::Notice(format!("Cannot list the replays: {error:#}")),
            })
        });
    }

    pub fn open_replay(&self, path: PathBuf) {
        self.file(move |_| {
            Some(match Blocks::open(&path).and_then(Playback::new) {
                Ok(playback) => News::ReplayOpened(Box::new(playback)),
                Err(error) => News::Notice(format!("Cannot play that: {error}")),
            })
        });
    }

    pub fn search_lan(&self) {
        self.scout.run(|()| Some(News::Found(search_lan(DEFAULT_PORT, LAN_PATIENCE))));
    }

    pub fn copy(&self, invite: String) {
        self.clipboard.run(|kept| {
            Some(News::Notice(
                match opened(kept).and_then(|clipboard| clipboard.set_text(invite)) {
                    Ok(()) => "The invite is copied. Paste it to a friend.".to_owned(),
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
            Some(News::Pasted(field, text))
        });
    }
}

fn opened(kept: &mut Option<Clipboard>) -> Result<&mut Clipboard, arboard::Error> {
    let clipboard = kept.take().map_or_else(Clipboard::new, Ok)?;
    Ok(kept.insert(clipboard))
}
