use ggez::graphics::Color;
use glam::Vec2;
use hitstop_sim::Dice;

use super::Fade;

/// More would add cost and nothing that an eye could count.
const MOST_SHARDS: usize = 900;
/// So that a nova in a crowd does not white out the screen.
const MOST_IN_A_FRAME: usize = 150;

pub struct Shard {
    pub position: Vec2,
    pub velocity: Vec2,
    pub color: Color,
    pub life: Fade,
}

#[derive(Default)]
pub struct Debris {
    shards: Vec<Shard>,
    made_this_frame: usize,
}

impl Debris {
    pub fn burst(&mut self, position: Vec2, shards: usize, color: Color, dice: &mut Dice) {
        let allowed = (MOST_SHARDS - self.shards.len()).min(MOST_IN_A_FRAME - self.made_this_frame);
        for _ in 0..shards.min(allowed) {
            self.made_this_frame += 1;
            let velocity = dice.direction() * dice.between(220.0, 400.0);
            let life = Fade::over(dice.between(0.18, 0.32));
            self.shards.push(Shard { position, velocity, color, life });
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.made_this_frame = 0;
        self.shards.retain_mut(|shard| {
            shard.position += shard.velocity * seconds;
            shard.life.advance(seconds);
            shard.life.is_running()
        });
    }

    pub fn shards(&self) -> &[Shard] {
        &self.shards
    }
}

#[cfg(test)]
mod tests {
    use hitstop_clock::Tick;

    use super::*;

    #[test]
    fn debris_is_bounded_in_number_and_in_time() {
        let (mut debris, mut dice) = (Debris::default(), Dice::new(0, 0, Tick(0)));
        for _ in 0..1000 {
            debris.advance(0.0);
            debris.burst(Vec2::ZERO, 1000, Color::WHITE, &mut dice);
            assert!(debris.made_this_frame <= MOST_IN_A_FRAME);
        }
        assert_eq!(debris.shards().len(), MOST_SHARDS);
        debris.advance(0.32);
        assert!(debris.shards().is_empty());
    }
}
