//! The event loop. It is our own because ggez's draws even a hidden window, and spins while it waits
//! to.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ggez::event::process_window_event;
use ggez::winit::application::ApplicationHandler;
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow};
use ggez::winit::window::{Fullscreen, WindowId};
use ggez::{Context, GameResult};
use glam::Vec2;
use tracing::debug_span;

use super::{WindowContent, input};
use crate::render::renderer::Renderer;

/// The shortest frames, for a display that does not hold them back itself.
const FIGHT_FRAME: Duration = Duration::from_millis(2);
const MENU_FRAME: Duration = Duration::from_millis(16);
const HIDDEN_FRAME: Duration = Duration::from_millis(33);

pub struct Frames<'a> {
    pub outcome: GameResult,
    app: &'a mut dyn WindowContent,
    renderer: Renderer,
    context: Context,
    /// Ctrl-C and its like, which quit politely, and without asking.
    is_interrupted: &'a AtomicBool,
    last_frame: Instant,
    is_occluded: bool,
    is_fullscreen: bool,
}

impl<'a> Frames<'a> {
    pub fn new(
        app: &'a mut dyn WindowContent,
        context: Context,
        interrupt: &'a AtomicBool,
    ) -> GameResult<Self> {
        Ok(Frames {
            outcome: Ok(()),
            app,
            renderer: Renderer::new(&context.gfx)?,
            context,
            is_interrupted: interrupt,
            last_frame: Instant::now(),
            is_occluded: false,
            is_fullscreen: false,
        })
    }

    /// `None` while it is hidden.
    fn window_size(&self) -> Option<Vec2> {
        let gfx = &self.context.gfx;
        let is_hidden = self.is_occluded || gfx.window().is_minimized() == Some(true);
        Some(Vec2::from(gfx.drawable_size())).filter(|size| !is_hidden && size.min_element() > 0.0)
    }

    fn frame(&mut self, now: Instant, window: Option<Vec2>) -> GameResult {
        let _span = debug_span!("frame").entered();
        #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
        super::gamepad::poll(&mut self.context, |input| self.app.input(input));
        self.app.update((now - self.last_frame).as_secs_f32(), window);
        self.last_frame = now;

        let gfx = &mut self.context.gfx;
        if self.is_fullscreen != self.app.settings().fullscreen {
            self.is_fullscreen = !self.is_fullscreen;
            gfx.window().set_fullscreen(self.is_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if window.is_some() {
            gfx.begin_frame()?;
            self.app.draw(gfx, &mut self.renderer)?;
            debug_span!("present").in_scope(|| gfx.end_frame())?;
        }
        Ok(())
    }
}

impl ApplicationHandler for Frames<'_> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, mut id: WindowId, mut event: WindowEvent) {
        process_window_event(&mut self.context, &mut id, &mut event);
        match event {
            WindowEvent::CloseRequested => {
                // The question may be for a window that was closed from a task bar.
                self.context.gfx.window().set_minimized(false);
                self.app.ask_to_quit();
            }
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            event => {
                let modifiers = self.context.keyboard.active_modifiers;
                input::translate(event, modifiers, |input| self.app.input(input));
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.outcome.is_err()
            || self.app.has_quit()
            || self.is_interrupted.load(Ordering::Relaxed)
        {
            return event_loop.exit();
        }
        let (now, window) = (Instant::now(), self.window_size());
        let shortest = match window {
            None => HIDDEN_FRAME,
            Some(_) if self.app.is_in_fight() => FIGHT_FRAME,
            Some(_) => MENU_FRAME,
        };
        if now >= self.last_frame + shortest {
            self.outcome = self.frame(now, window);
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.last_frame + shortest));
    }
}
