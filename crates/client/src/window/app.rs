use std::mem;
use std::sync::mpsc::{Receiver, Sender};
use std::time::Instant;

use ggez::event::EventHandler;
use ggez::input::keyboard::KeyInput;
use ggez::winit::event::MouseButton;
use ggez::winit::keyboard::{Key, NamedKey, PhysicalKey};
use ggez::{Context, GameError, GameResult};
use glam::Vec2;

use crate::camera::Camera;
use crate::captures::Captures;
use crate::controls::{Action, Button, Helm};
use crate::hud;
use crate::play::Play;
use crate::renderer::Renderer;
use crate::seat::Seat;

/// Hands the window's events to the parts of the game.
pub struct App {
    helm: Helm,
    seat: Seat,
    captures: Captures,
    last_frame: Instant,
    wants_pause: bool,
    play: Play,
    renderer: Renderer,
    /// Ctrl-C and its like, which quit as politely as Escape does.
    interrupts: Receiver<()>,
    /// Carries a drawing error out of the event loop, which would panic on it.
    fault: Sender<GameError>,
}

impl App {
    pub fn new(
        seat: Seat,
        captures: Captures,
        renderer: Renderer,
        interrupts: Receiver<()>,
        fault: Sender<GameError>,
    ) -> App {
        App {
            helm: Helm::default(),
            seat,
            captures,
            last_frame: Instant::now(),
            wants_pause: false,
            play: Play::new(),
            renderer,
            interrupts,
            fault,
        }
    }

    fn press(&mut self, button: Button) {
        let client = &mut self.seat.link.client;
        match button.action() {
            Some(Action::Pick(index)) => client.pick(index),
            Some(Action::Pause) => {
                self.wants_pause = !self.wants_pause;
                client.want_pause(self.wants_pause);
            }
            Some(Action::SaveCapture) => {
                client.capture().iter().for_each(|it| self.captures.save(it))
            }
            _ => self.helm.press(button),
        }
    }

    fn card_at(&self, context: &Context, pixel: Vec2) -> Option<u8> {
        let camera = Camera::on_hud(context.gfx.drawable_size().into());
        hud::card_at(self.play.room.as_ref()?.offer.as_ref()?, &camera, pixel)
    }
}

impl EventHandler for App {
    fn update(&mut self, context: &mut Context) -> GameResult {
        if self.interrupts.try_recv().is_ok() {
            context.request_quit();
        }
        let ship_on_screen = Vec2::from(context.gfx.drawable_size()) / 2.0;
        let (now, link) = (Instant::now(), &mut self.seat.link);
        self.play.advance((now - mem::replace(&mut self.last_frame, now)).as_secs_f32());
        link.frame(now, self.helm.controls(ship_on_screen));
        self.play.refresh(&mut link.client);
        while let Some(event) = link.client.poll_event() {
            self.play.hear(&event);
        }
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> GameResult {
        let player = hud::Player {
            cursor: self.helm.cursor(),
            prompts: &hud::Prompts::default(),
            chat_draft: None,
            wants_pause: self.wants_pause,
            shows_net_graph: false,
            focused_card: None,
            notice: self.captures.notice(),
        };
        let play = &self.play;
        let fight = play.room.as_ref().map(|room| (room, &play.effects));
        let drawn = self.renderer.draw(&mut context.gfx, fight, |painter, world| {
            hud::draw(painter, play, world, &player);
        });
        if let Err(error) = drawn {
            self.fault.send(error).unwrap_or_default();
            context.request_quit();
        }
        Ok(())
    }

    fn key_down_event(&mut self, context: &mut Context, key: KeyInput, repeat: bool) -> GameResult {
        // By meaning and not by place, since many people move Escape to another key.
        if key.event.logical_key == Key::Named(NamedKey::Escape) {
            context.request_quit();
        } else if !repeat && let PhysicalKey::Code(code) = key.event.physical_key {
            self.press(Button::Key(code));
        }
        Ok(())
    }

    fn key_up_event(&mut self, _: &mut Context, key: KeyInput) -> GameResult {
        if let PhysicalKey::Code(code) = key.event.physical_key {
            self.helm.release(Button::Key(code));
        }
        Ok(())
    }

    fn mouse_button_down_event(
        &mut self,
        context: &mut Context,
        button: MouseButton,
        x: f32,
        y: f32,
    ) -> GameResult {
        let pixel = Vec2::new(x, y);
        self.helm.point_at(pixel);
        match self.card_at(context, pixel) {
            Some(index) if button == MouseButton::Left => self.seat.link.client.pick(index),
            _ => self.press(Button::Mouse(button)),
        }
        Ok(())
    }

    fn mouse_button_up_event(
        &mut self,
        _: &mut Context,
        button: MouseButton,
        _: f32,
        _: f32,
    ) -> GameResult {
        self.helm.release(Button::Mouse(button));
        Ok(())
    }

    fn mouse_motion_event(
        &mut self,
        _: &mut Context,
        x: f32,
        y: f32,
        _: f32,
        _: f32,
    ) -> GameResult {
        self.helm.point_at(Vec2::new(x, y));
        Ok(())
    }

    fn focus_event(&mut self, _: &mut Context, gained: bool) -> GameResult {
        if !gained {
            self.helm.release_all();
        }
        Ok(())
    }
}
