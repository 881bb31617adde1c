//! Opening the window, and running it until the player quits.

mod content;
mod frames;
#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod gamepad;
mod input;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::anyhow;
use ggez::conf::{Backend, WindowMode, WindowSetup};
use ggez::winit::dpi::LogicalSize;
use ggez::{ContextBuilder, GameError};

pub use self::content::WindowContent;
use self::frames::Frames;

pub fn run(app: &mut dyn WindowContent) -> anyhow::Result<()> {
    let mode = WindowMode {
        logical_size: Some(LogicalSize::new(1280.0, 720.0)),
        resize_on_scale_factor_change: true,
        ..WindowMode::default().resizable(true).min_dimensions(480.0, 270.0)
    };
    let (context, event_loop) = ContextBuilder::new("hitstop", "")
        .with_conf_file(false)
        // The fallback prints to standard output, and then fails anyway.
        .backend(Backend::OnlyPrimary)
        .window_setup(WindowSetup::default().title("Hitstop"))
        .window_mode(mode)
        .build()
        .map_err(explain)?;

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

fn explain(error: GameError) -> anyhow::Error {
    match error {
        GameError::EventLoopError(_) => anyhow!(
            "cannot open a window, because no display answers; start the game from a desktop, \
             or check DISPLAY and WAYLAND_DISPLAY"
        ),
        GameError::GraphicsInitializationError | GameError::RequestDeviceError(_) => anyhow!(
            "found no graphics driver with Vulkan, Metal or DirectX 12; install or update one \
             (on Debian and Ubuntu, mesa-vulkan-drivers and libvulkan1)"
        ),
        other => anyhow!("cannot open a window: {other}"),
    }
}
