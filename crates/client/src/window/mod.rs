//! Opening the window, and running it until the player quits.

mod app;

use std::sync::mpsc;

use anyhow::anyhow;
use ggez::conf::{Backend, WindowMode, WindowSetup};
use ggez::winit::dpi::LogicalSize;
use ggez::{ContextBuilder, GameError, event};

use self::app::App;
use crate::captures::Captures;
use crate::renderer::Renderer;
use crate::seat::Seat;

pub fn run(seat: Seat, captures: Captures) -> anyhow::Result<()> {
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

    let (interrupt, interrupts) = mpsc::channel();
    ctrlc::set_handler(move || interrupt.send(()).unwrap_or_default())?;
    let (fault, faults) = mpsc::channel();
    let app = App::new(seat, captures, Renderer::new(&context.gfx)?, interrupts, fault);
    event::run(context, event_loop, app)?;
    faults.try_recv().map_or(Ok(()), |fault| Err(anyhow!("cannot draw the game: {fault}")))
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
