//! The one thread of async tasks. It starts when it is first needed.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use tokio::runtime::{Builder, Runtime};
use tokio::sync::oneshot;

const MAX_FINISH: Duration = Duration::from_millis(700);

pub(crate) static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    let mut builder = Builder::new_multi_thread();
    builder.worker_threads(1).thread_name("relay").enable_all();
    builder.build().expect("a thread can be started")
});
static TASKS: AtomicUsize = AtomicUsize::new(0);

/// Dropping it asks its task to wind down, and does not wait for that.
pub(crate) struct Task {
    _stop: oneshot::Sender<()>,
}

/// Resolves when the [`Task`] has been dropped.
pub(crate) type Stop = oneshot::Receiver<()>;

impl Task {
    pub fn spawn<F: Future<Output = ()> + Send + 'static>(run: impl FnOnce(Stop) -> F) -> Task {
        let (_stop, stop) = oneshot::channel();
        let work = run(stop);
        TASKS.fetch_add(1, Ordering::Relaxed);
        RUNTIME.spawn(async {
            work.await;
            TASKS.fetch_sub(1, Ordering::Relaxed);
        });
        Task { _stop }
    }
}

/// Call this before the program exits, once its hosts, guests and port mappings have been dropped. It
/// gives them a moment to deliver their goodbyes.
pub fn finish() {
    let deadline = Instant::now() + MAX_FINISH;
    while TASKS.load(Ordering::Relaxed) > 0 && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(5));
    }
}
