//! Opening the window, and running it until the player quits.

mod content;
mod frames;
mod gamepad;
mod input;
mod key_layout;
mod opening;
mod shortcuts;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use anyhow::anyhow;

pub use self::content::WindowContent;
use self::frames::Frames;
use crate::paint::add_system_fonts;

pub fn run(app: Box<dyn WindowContent>) -> anyhow::Result<()> {
    thread::spawn(|| add_system_fonts(sys_locale::get_locale().unwrap_or_default()));
    let (context, event_loop) = opening::open()?;

    let is_interrupted = Arc::<AtomicBool>::default();
    let interrupt = is_interrupted.clone();
    ctrlc::set_handler(move || {
        // A second interrupt ends the process, even if the window is stuck in its driver.
        if interrupt.swap(true, Ordering::Relaxed) {
            std::process::exit(1);
        }
    })?;
    let mut frames = Frames::new(app, context, &is_interrupted)?;
    event_loop.run_app(&mut frames)?;
    frames.outcome.map_err(|fault| anyhow!("cannot draw the game: {fault}"))
}
