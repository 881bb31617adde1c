//! The order in which things are drawn.

use ggez::GameResult;
use ggez::graphics::{Canvas, GraphicsContext};
use glam::Vec2;

use crate::camera::Camera;
use crate::hud;
use crate::inversion::Inversion;
use crate::paint::{Painter, palette};
use crate::play::Play;
use crate::world::World;

pub struct Renderer {
    world: World,
    inversion: Inversion,
}

impl Renderer {
    pub fn new(gfx: &GraphicsContext) -> GameResult<Renderer> {
        Ok(Renderer { world: World::new(gfx), inversion: Inversion::new(gfx)? })
    }

    pub fn draw(
        &mut self,
        gfx: &mut GraphicsContext,
        play: &Play,
        player: &hud::Player,
    ) -> GameResult {
        // The inversion costs a pass over the whole screen, so other frames go there directly.
        let is_inverted = play.effects.inversion.is_running();
        let mut canvas = if is_inverted {
            self.inversion.canvas(gfx, palette::SPACE)
        } else {
            Canvas::from_frame(gfx, palette::SPACE)
        };
        self.draw_layers(gfx, &mut canvas, play, player);
        canvas.finish(gfx)?;
        if is_inverted { self.inversion.show(gfx) } else { Ok(()) }
    }

    fn draw_layers(
        &mut self,
        gfx: &GraphicsContext,
        canvas: &mut Canvas,
        play: &Play,
        player: &hud::Player,
    ) {
        let window = Vec2::from(gfx.drawable_size());
        let own_ship = play.room.as_ref().and_then(|room| room.own_ship());
        let focus = own_ship.map_or(Vec2::ZERO, |ship| ship.flight.position);
        let camera = Camera::on_world(window, focus, play.effects.shake.offset());

        self.world.draw(&mut Painter::new(gfx, canvas, camera), play);
        hud::draw(&mut Painter::new(gfx, canvas, Camera::on_hud(window)), play, &camera, player);
    }
}
