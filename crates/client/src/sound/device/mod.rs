//! The thread that feeds the mix to the default device.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "native.rs")]
mod output;

use std::sync::Weak;
use std::thread;
use std::time::Duration;

use super::commands::SharedCommands;

/// A device may be plugged in, or a sound server restarted, at any time.
const RETRY_AFTER: Duration = Duration::from_secs(2);

/// The thread ends some time after the commands are dropped. Nothing waits for it.
pub fn start(commands: Weak<SharedCommands>) {
    thread::spawn(move || {
        let mut last_complaint = String::new();
        while commands.strong_count() > 0 {
            if let Err(error) = output::play(&commands) {
                let complaint = format!("{error:#}");
                if complaint != last_complaint {
                    tracing::warn!("playing without sound: {complaint}");
                }
                last_complaint = complaint;
                thread::sleep(RETRY_AFTER);
            }
        }
    });
}
