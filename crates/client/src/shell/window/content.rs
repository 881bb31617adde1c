//! What the window runs: the game, or a replay.

use ggez::GameResult;
use ggez::graphics::GraphicsContext;
use glam::Vec2;

use crate::menu::controls::Input;
use crate::menu::settings::PlayerSettings;
use crate::render::renderer::Renderer;

pub trait WindowContent {
    fn input(&mut self, input: Input);
    /// Runs one frame, in a window of so many pixels, or in a hidden one.
    fn update(&mut self, seconds: f32, window: Option<Vec2>);
    fn draw(&self, gfx: &mut GraphicsContext, renderer: &mut Renderer) -> GameResult;
    fn ask_to_quit(&mut self);
    fn wants_input_method(&self) -> bool;
    fn has_quit(&self) -> bool;
    /// Whether it wants as many frames as the display gives.
    fn is_in_fight(&self) -> bool;
    fn settings(&self) -> &PlayerSettings;
}
