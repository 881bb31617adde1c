//! The negative image that marks a broken shield. ggez's inverting blend mode draws only black.

use ggez::GameResult;
use ggez::graphics::{
    Canvas, Color, DrawParam, GraphicsContext, ScreenImage, Shader, ShaderBuilder,
};

pub struct Inversion {
    positive: ScreenImage,
    shader: Shader,
}

impl Inversion {
    pub fn new(gfx: &GraphicsContext) -> GameResult<Inversion> {
        let shader =
            ShaderBuilder::new().fragment_code(include_str!("inversion.wgsl")).build(gfx)?;
        Ok(Inversion { positive: ScreenImage::new(gfx, 1.0, 1.0, 1), shader })
    }

    /// Where to draw the frame that is to be inverted.
    pub fn canvas(&mut self, gfx: &GraphicsContext, ground: Color) -> Canvas {
        Canvas::from_screen_image(gfx, &mut self.positive, ground)
    }

    pub fn show(&mut self, gfx: &mut GraphicsContext) -> GameResult {
        let mut canvas = Canvas::from_frame(gfx, Color::BLACK);
        canvas.set_shader(&self.shader);
        canvas.draw(&self.positive.image(gfx), DrawParam::new());
        canvas.finish(gfx)
    }
}
