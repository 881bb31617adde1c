//! The order in which things are drawn.

use std::time::Instant;

use ggez::GameResult;
use ggez::graphics::{Canvas, GraphicsContext};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::camera::Camera;
use crate::effects::Effects;
use crate::inversion::Inversion;
use crate::paint::{Painter, palette};
use crate::room::Room;
use crate::world::{World, red_edge};

/// How fast the sky slides by behind a menu.
const MENU_DRIFT: Vec2 = Vec2::new(30.0, -8.0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    /// High, until frames come too slowly.
    #[default]
    Auto,
    Low,
    High,
}

pub struct Renderer {
    pub quality: Quality,
    world: World,
    inversion: Inversion,
    began: Instant,
}

impl Renderer {
    pub fn new(gfx: &GraphicsContext) -> GameResult<Renderer> {
        let (world, inversion) = (World::new(gfx), Inversion::new(gfx)?);
        Ok(Renderer { quality: Quality::default(), world, inversion, began: Instant::now() })
    }

    /// Draws the fight, or without one a drifting sky. `overlay` then paints in the HUD's units, and
    /// is given the world's camera.
    pub fn draw(
        &mut self,
        gfx: &mut GraphicsContext,
        fight: Option<(&Room, &Effects)>,
        overlay: impl FnOnce(&mut Painter, &Camera),
    ) -> GameResult {
        // The inversion costs a pass over the whole screen, so other frames go there directly.
        let is_inverted = fight.is_some_and(|(_, effects)| effects.inversion.is_running());
        let mut canvas = if is_inverted {
            self.inversion.canvas(gfx, palette::SPACE)
        } else {
            Canvas::from_frame(gfx, palette::SPACE)
        };
        let window = Vec2::from(gfx.drawable_size());
        let (focus, shake) = match fight {
            Some((room, effects)) => (room.focus(), effects.shake.offset() * effects.comfort.shake),
            None => (MENU_DRIFT * self.began.elapsed().as_secs_f32(), Vec2::ZERO),
        };
        let camera = Camera::on_world(window, focus, shake);
        self.world.draw(&mut Painter::new(gfx, &mut canvas, camera), fight);

        let mut painter = Painter::new(gfx, &mut canvas, Camera::on_hud(window));
        if let Some((_, effects)) = fight {
            red_edge::draw(&mut painter, effects.red_edge);
        }
        overlay(&mut painter, &camera);
        drop(painter);
        canvas.finish(gfx)?;
        if is_inverted { self.inversion.show(gfx) } else { Ok(()) }
    }
}
