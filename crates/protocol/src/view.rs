use glam::Vec2;

/// The part of the world that a player sees, centred on their ship. No window shows more.
pub const VIEW_SIZE: Vec2 = Vec2::new(1600.0, 900.0);

/// How far `point` lies outside the view of a ship at `centre`; zero inside it.
pub fn distance_from_view(centre: Vec2, point: Vec2) -> f32 {
    ((point - centre).abs() - VIEW_SIZE / 2.0).max_element().max(0.0)
}
