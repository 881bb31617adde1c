//! The event loop. It is our own because ggez's draws even a hidden window, and spins while it waits
//! to.

use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ggez::event::process_window_event;
use ggez::winit::application::ApplicationHandler;
use ggez::winit::dpi::{PhysicalPosition, PhysicalSize};
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow};
use ggez::winit::window::{Fullscreen, WindowId};
use ggez::{Context, GameResult};
use glam::Vec2;
use tracing::debug_span;

use super::gamepad::Gamepads;
use super::key_layout::KeyLayout;
use super::{WindowContent, input};
use crate::render::renderer::Renderer;

/// The shortest frames, for a display that does not hold them back itself.
const FIGHT_FRAME: Duration = Duration::from_millis(2);
const MENU_FRAME: Duration = Duration::from_millis(16);
const HIDDEN_FRAME: Duration = Duration::from_millis(33);

pub struct Frames<'a> {
    pub outcome: GameResult,
    /// `None` once the loop is ending.
    app: Option<Box<dyn WindowContent>>,
    renderer: Renderer,
    context: Context,
    gamepads: Gamepads,
    key_layout: KeyLayout,
    /// Ctrl-C and its like, which quit politely, and without asking.
    is_interrupted: &'a AtomicBool,
    last_frame: Instant,
    is_occluded: bool,
    is_fullscreen: bool,
    /// The caret that the input method was last told of. `None` while that is off.
    input_method: Option<[Vec2; 2]>,
}

impl<'a> Frames<'a> {
    pub fn new(
        mut app: Box<dyn WindowContent>,
        context: Context,
        interrupt: &'a AtomicBool,
    ) -> GameResult<Self> {
        Ok(Frames {
            outcome: Ok(()),
            key_layout: KeyLayout::read(|input| app.input(input)),
            app: Some(app),
            renderer: Renderer::new(&context.gfx)?,
            context,
            gamepads: Gamepads::open(),
            is_interrupted: interrupt,
            last_frame: Instant::now(),
            // There a window is occluded until the loop has run, and ggez would wait for it forever.
            is_occluded: cfg!(target_os = "macos"),
            is_fullscreen: false,
            input_method: None,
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
        let Some(app) = &mut self.app else { return Ok(()) };
        // Gamepads are heard by every program at once, so only the window with the focus listens.
        let has_focus = self.context.gfx.window().has_focus();
        let heard = self.gamepads.poll(&mut self.context).into_iter().filter(|_| has_focus);
        heard.for_each(|input| app.input(input));
        app.update((now - self.last_frame).as_secs_f32(), window);
        self.last_frame = now;

        let gfx = &mut self.context.gfx;
        if self.is_fullscreen != app.settings().fullscreen {
            self.is_fullscreen = !self.is_fullscreen;
            gfx.window().set_fullscreen(self.is_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if window.is_some() {
            gfx.begin_frame()?;
            self.renderer.configure(app.settings().picture());
            app.draw(gfx, &mut self.renderer)?;
            debug_span!("present").in_scope(|| gfx.end_frame())?;
        }
        let caret = self.renderer.caret().filter(|_| app.wants_input_method());
        self.place_input_method(caret);
        Ok(())
    }

    fn place_input_method(&mut self, caret: Option<[Vec2; 2]>) {
        let (window, before) =
            (self.context.gfx.window(), mem::replace(&mut self.input_method, caret));
        if before.is_some() != caret.is_some() {
            window.set_ime_allowed(caret.is_some());
        }
        if let Some([top, foot]) = caret.filter(|_| before != caret) {
            window.set_ime_cursor_area(
                PhysicalPosition::new(top.x, top.y),
                PhysicalSize::new(1.0, foot.y - top.y),
            );
        }
    }
}

impl ApplicationHandler for Frames<'_> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, mut id: WindowId, mut event: WindowEvent) {
        process_window_event(&mut self.context, &mut id, &mut event);
        let Some(app) = &mut self.app else { return };
        self.key_layout.follow(&event, |input| app.input(input));
        match event {
            WindowEvent::CloseRequested => {
                // The question may be for a window that was closed from a task bar.
                self.context.gfx.window().set_minimized(false);
                app.ask_to_quit();
            }
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            event => {
                let modifiers = self.context.keyboard.active_modifiers;
                input::translate(event, modifiers, |input| app.input(input));
            }
        }
    }

    /// After Cmd+Q or a logout, macOS ends the process as soon as this returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.context.gfx.window().set_visible(false);
        self.app = None;
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.outcome.is_err()
            || self.app.as_ref().is_none_or(|app| app.has_quit())
            || self.is_interrupted.load(Ordering::Relaxed)
        {
            return event_loop.exit();
        }
        let (now, window) = (Instant::now(), self.window_size());
        let shortest = match window {
            None => HIDDEN_FRAME,
            Some(_) if self.app.as_ref().is_some_and(|app| app.is_in_fight()) => FIGHT_FRAME,
            Some(_) => MENU_FRAME,
        };
        if now >= self.last_frame + shortest {
            self.outcome = self.frame(now, window);
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.last_frame + shortest));
    }
}
