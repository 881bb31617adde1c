use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use crate::menu::flow::ShellEvent;

type Job<State> = Box<dyn FnOnce(&mut State) -> Option<ShellEvent> + Send>;

/// A thread that does jobs in the order given. Dropping it waits for those that are left.
pub struct Worker<State> {
    jobs: Option<Sender<Job<State>>>,
    thread: Option<JoinHandle<()>>,
}

impl<State: Send + 'static> Worker<State> {
    pub fn start(mut state: State, reports: Sender<ShellEvent>) -> Worker<State> {
        let (jobs, queue) = mpsc::channel::<Job<State>>();
        let thread = thread::spawn(move || {
            for news in queue.into_iter().filter_map(|job| job(&mut state)) {
                reports.send(news).unwrap_or_default();
            }
        });
        Worker { jobs: Some(jobs), thread: Some(thread) }
    }

    pub fn run(&self, job: impl FnOnce(&mut State) -> Option<ShellEvent> + Send + 'static) {
        if let Some(jobs) = &self.jobs {
            jobs.send(Box::new(job)).unwrap_or_default();
        }
    }
}

impl<State> Drop for Worker<State> {
    fn drop(&mut self) {
        self.jobs = None;
        // A panic on that thread has already been reported there.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
