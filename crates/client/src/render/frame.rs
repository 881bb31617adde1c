//! Everything that a frame shows, worked out without a graphics device.

use glam::Vec2;

use crate::paint::{Batch, Camera, ColorVision, Painter};
use crate::render::world::{self, Detail, Nebula, Sky, washes};
use crate::view::effects::Effects;
use crate::view::room::RoomScene;

/// At the hardest impact: how much nearer the camera comes, and how far colours part.
const IMPACT_ZOOM: f32 = 0.025;
const IMPACT_FRINGE: f32 = 0.002;

pub struct Frame {
    pub detail: Detail,
    pub interface_scale: f32,
    pub color_vision: ColorVision,
    sky: Sky,
    pub(crate) window: Vec2,
    pub(crate) nebula: Nebula,
    pub(crate) painter: Painter,
    /// The layer that gets bloom.
    pub(crate) world_layer: Vec<Batch>,
    /// Over the bloom, and inverted with the world.
    pub(crate) front_layer: Vec<Batch>,
    /// Shown in exactly its own colours.
    pub(crate) overlay_layer: Vec<Batch>,
    pub(crate) is_inverted: bool,
    pub(crate) fringe: f32,
}

impl Default for Frame {
    fn default() -> Frame {
        Frame {
            detail: Detail::High,
            interface_scale: 1.0,
            color_vision: ColorVision::default(),
            sky: Sky::default(),
            window: Vec2::ONE,
            nebula: Nebula::default(),
            painter: Painter::new(Camera::on_hud(Vec2::ONE, 1.0)),
            world_layer: Vec::new(),
            front_layer: Vec::new(),
            overlay_layer: Vec::new(),
            is_inverted: false,
            fringe: 0.0,
        }
    }
}

impl Frame {
    /// `window` is in pixels, and `seconds` is the wall time since the last frame.
    pub fn prepare(
        &mut self,
        window: Vec2,
        seconds: f32,
        fight: Option<(&RoomScene, &Effects)>,
        overlay: impl FnOnce(&mut Painter, &Camera),
    ) {
        self.sky.advance(seconds, fight.map(|(room, _)| room));
        let punch = fight.map_or(0.0, |(_, effects)| effects.punch());
        let camera = match fight {
            Some((room, effects)) => {
                let focus = room.focus() + effects.glide.offset();
                let shake = effects.shake.offset() * effects.comfort.shake;
                Camera::on_world(window, focus, shake)
            }
            None => Camera::on_world(window, self.sky.drift(), Vec2::ZERO),
        };
        self.window = window.max(Vec2::ONE);
        self.nebula = self.sky.nebula(&camera);
        self.fringe = IMPACT_FRINGE * punch;
        self.is_inverted = fight.is_some_and(|(_, effects)| effects.inversion.is_running());

        let painter = &mut self.painter;
        painter.clear();
        let camera = camera.zoomed(1.0 + IMPACT_ZOOM * punch);
        painter.look_through(camera);
        self.sky.draw(painter);
        if let Some((room, effects)) = fight {
            world::draw(painter, room, effects, self.detail);
        }
        painter.take_layer(&mut self.world_layer);
        if let Some((room, effects)) = fight {
            world::draw_front(painter, room, effects);
        }
        painter.take_layer(&mut self.front_layer);

        painter.look_through(Camera::on_hud(window, self.interface_scale));
        if let Some((_, effects)) = fight {
            washes::draw(painter, effects);
        }
        overlay(painter, &camera);
        painter.take_layer(&mut self.overlay_layer);
    }

    pub fn draw_calls(&self) -> usize {
        self.world_layer.len() + self.front_layer.len() + self.overlay_layer.len()
    }
}
