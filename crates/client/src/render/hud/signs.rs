//! The small signs that the minimap, the pointers and the squad list share. Each has its own shape.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::state::{Loot, Pickup, Role, Ship};
use hitstop_sim::content::{EnemyRole, EventEffect};

use crate::paint::{Pen, Stroke, palette, star};
use crate::render::world::{emblems, is_living, pickup_name};
use crate::view::colors::{pickup_color, prop_color, prop_contents};
use crate::view::effects::Effects;
use crate::view::room::RoomScene;

const DART: [[f32; 2]; 4] = [[1.1, 0.0], [-0.9, 0.85], [-0.4, 0.0], [-0.9, -0.85]];

/// A dart, or a cross for a ship that is down.
pub fn draw_ship(pen: &mut Pen, ship: &Ship, centre: Vec2, radius: f32, facing: Vec2) {
    if ship.vitals.is_flying() {
        let dart = DART.map(|corner| centre + facing.rotate(corner.into()) * radius);
        pen.fill_around(centre, &dart, palette::seat(ship.id));
        return pen.outline(&dart, Stroke::plain(palette::seat(ship.id), 1.0));
    }
    for arm in [Vec2::ONE, Vec2::ONE.perp()].map(|way| way * 0.8 * radius) {
        pen.path(
            &[centre - arm, centre + arm],
            Stroke::plain(palette::seat(ship.id), 0.4 * radius),
        );
    }
}

/// Something worth flying to, other than a ship.
pub struct Landmark {
    pub position: Vec2,
    pub word: &'static str,
    pub color: Color,
    /// `None` for an enemy or a place.
    pub pickup: Option<Pickup>,
}

impl Landmark {
    /// Pings, and an event's circle.
    pub fn calls(room: &RoomScene, effects: &Effects) -> impl Iterator<Item = Landmark> {
        let pings =
            effects.pings.iter().map(|(ship, position, _)| ("HERE", palette::seat(ship), position));
        let circle = room.event_circle().map(|(centre, _, spec)| {
            let is_ring = matches!(spec.effect, EventEffect::Ring { .. });
            (if is_ring { "SAFETY" } else { "BEACON" }, palette::EVENT, centre)
        });
        pings.chain(circle).map(|(word, color, position)| Landmark {
            position,
            word,
            color,
            pickup: None,
        })
    }

    /// The bodies of bosses, champions and couriers.
    pub fn enemies(room: &RoomScene) -> impl Iterator<Item = Landmark> {
        let courier = room.event().and_then(|(_, spec)| match &spec.effect {
            EventEffect::Courier { enemy } => room.content.enemy_named(enemy),
            _ => None,
        });
        room.scene.enemies.iter().filter(|enemy| is_living(enemy)).filter_map(move |enemy| {
            let (word, color) = match room.role_of(enemy) {
                EnemyRole::Ordinary if Some(enemy.species.kind) == courier => {
                    ("COURIER", palette::EVENT)
                }
                EnemyRole::Ordinary => return None,
                EnemyRole::Champion => ("CHAMPION", palette::ELITE),
                EnemyRole::Sharer => ("BOSS", palette::DANGER),
                EnemyRole::Anchor => ("ANCHOR", palette::WARD),
            };
            Some(Landmark { position: enemy.body.position, word, color, pickup: None })
        })
    }

    pub fn boxes(room: &RoomScene) -> impl Iterator<Item = Landmark> {
        room.objects().filter_map(|object| match object.role {
            Role::Pickup(Loot {
                pickup: pickup @ (Pickup::WeaponBox | Pickup::ArtifactBox),
                owner: None,
                ..
            }) => Some(Landmark {
                position: object.path.position,
                word: pickup_name(pickup),
                color: pickup_color(pickup),
                pickup: Some(pickup),
            }),
            _ => None,
        })
    }

    /// Caches and shrines.
    pub fn props(room: &RoomScene) -> impl Iterator<Item = Landmark> {
        room.objects().filter_map(|object| {
            let Role::Prop(prop) = object.role else { return None };
            let spec = Some(&room.content[prop.kind]).filter(|it| it.is_landmark())?;
            let word = if spec.hold_seconds.is_some() { "SHRINE" } else { "CACHE" };
            Some(Landmark {
                position: object.path.position,
                word,
                color: prop_color(spec),
                pickup: Some(prop_contents(spec)),
            })
        })
    }

    pub fn draw(&self, pen: &mut Pen, centre: Vec2, radius: f32) {
        if let Some(pickup) = self.pickup {
            return emblems::draw(pen, pickup, centre, radius, self.color);
        }
        let diamond: Vec<_> = star(2, 1.0).iter().map(|&at| centre + at * radius).collect();
        pen.fill(&diamond, palette::SPACE);
        pen.outline(&diamond, Stroke::glowing(self.color, 1.0 + radius / 6.0));
    }
}
