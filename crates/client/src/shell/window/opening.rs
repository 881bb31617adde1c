//! A window with a graphics device that works.

use anyhow::anyhow;
use ggez::conf::{Backend, WindowMode, WindowSetup};
use ggez::winit::dpi::LogicalSize;
use ggez::winit::event_loop::EventLoop;
use ggez::{Context, ContextBuilder, GameError, GameResult};

pub fn open() -> anyhow::Result<(Context, EventLoop<()>)> {
    let mode = WindowMode {
        logical_size: Some(LogicalSize::new(1280.0, 720.0)),
        resize_on_scale_factor_change: true,
        ..WindowMode::default().resizable(true).min_dimensions(480.0, 270.0)
    };
    let builder = ContextBuilder::new("hitstop", "")
        .with_conf_file(false)
        .window_setup(WindowSetup::default().title("Hitstop"))
        .window_mode(mode);
    build(builder).map_err(explain)
}

/// ggez's fallback to OpenGL prints to standard output, and then fails anyway.
#[cfg(not(windows))]
fn build(builder: ContextBuilder) -> GameResult<(Context, EventLoop<()>)> {
    builder.backend(Backend::OnlyPrimary).build()
}

/// The best adapter can fail where another interface's works. ggez would try one, and a process can have
/// only one event loop, so the context is put together here.
#[cfg(windows)]
fn build(builder: ContextBuilder) -> GameResult<(Context, EventLoop<()>)> {
    use ggez::conf::Conf;
    use ggez::context::{ContextFields, GamepadContext};
    use ggez::graphics::GraphicsContext;

    builder.custom_build(|id, conf, fs| {
        let event_loop = EventLoop::new()?;
        let attempt = |backend| {
            GraphicsContext::new(&id, &event_loop, &Conf { backend, ..conf.clone() }, &fs)
                .inspect_err(|error| tracing::warn!(?backend, %error, "cannot draw with this"))
        };
        let gfx = attempt(Backend::OnlyPrimary)
            .or_else(|_| attempt(Backend::Vulkan))
            .or_else(|_| attempt(Backend::Dx12))?;
        let (time, keyboard, mouse) = Default::default();
        let fields = ContextFields { conf, continuing: true, quit_requested: false };
        let gamepad = GamepadContext::new()?;
        Ok((Context { fs, gfx, time, keyboard, mouse, gamepad, fields }, event_loop))
    })
}

fn explain(error: GameError) -> anyhow::Error {
    match error {
        GameError::EventLoopError(_) => anyhow!(
            "cannot open a window, because no display answers; start the game from a desktop, \
             or check DISPLAY and WAYLAND_DISPLAY"
        ),
        GameError::GraphicsInitializationError => anyhow!(
            "found no graphics driver with Vulkan, Metal or DirectX 12; install or update one \
             (on Debian and Ubuntu, mesa-vulkan-drivers and libvulkan1)"
        ),
        GameError::RequestDeviceError(cause) => {
            anyhow!("the graphics driver refused the game; update it ({cause})")
        }
        other => anyhow!("cannot open a window: {other}"),
    }
}
