//! Playing through the system's own interface, outside Linux.

use std::sync::{Weak, mpsc};

use rodio::DeviceSinkBuilder;
use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::cpal::{BufferSize, DeviceId, StreamError, default_host};

use super::RETRY_AFTER;
use crate::sound::commands::SharedCommands;
use crate::sound::mix::mix;

/// About 20 ms. An impact must be heard within its freeze.
const BUFFER: BufferSize = BufferSize::Fixed(1024);

/// Plays until the commands are dropped, the device fails, or another becomes the default.
pub fn play(commands: &Weak<SharedCommands>) -> anyhow::Result<()> {
    let device = default_device();
    let (report, failures) = mpsc::sync_channel(1);
    let mut sink = DeviceSinkBuilder::from_default_device()?
        .with_buffer_size(BUFFER)
        .with_error_callback(move |failure| {
            if !matches!(failure, StreamError::BufferUnderrun) {
                report.try_send(failure).unwrap_or_default();
            }
        })
        .open_sink_or_fallback()?;
    sink.log_on_drop(false);
    sink.mixer().add(mix(commands.clone()));
    while commands.strong_count() > 0 && default_device() == device {
        if let Ok(failure) = failures.recv_timeout(RETRY_AFTER) {
            return Err(failure.into());
        }
    }
    Ok(())
}

fn default_device() -> Option<DeviceId> {
    default_host().default_output_device()?.id().ok()
}
