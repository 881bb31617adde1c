//! Small print under the clock.

use super::area::Area;
use super::banners::keys;
use super::{HudPlayer, trim};
use crate::paint::{Label, Painter, fold, palette};
use crate::view::room::RoomScene;

const TEXT_HEIGHT: f32 = 14.0;
const ROW_HEIGHT: f32 = 18.0;
const COLUMNS: usize = 84;
const MAX_ROWS: usize = 3;
const TOO_SLOW: &str =
    "This machine is too slow for this room. Close other programs, or join a smaller fight.";

pub struct Notices(Vec<Label>);

impl Notices {
    pub fn of(room: &RoomScene, player: &HudPlayer) -> Notices {
        // Says why a room runs on although the player has asked for a pause.
        let request = (player.wants_pause && !room.is_paused).then(|| {
            let keys = keys([(&player.prompts.pause, "withdraw")]);
            (format!("A private room pauses once every player asks. {keys}"), palette::BOOST)
        });
        let notice = player.notice.map(|notice| (notice.to_owned(), palette::TEXT));
        let strain = room.is_too_slow.then(|| (TOO_SLOW.to_owned(), palette::DANGER));
        let labels = strain.into_iter().chain(notice).chain(request).flat_map(|(text, color)| {
            let rows = fold(&text, COLUMNS).into_iter();
            rows.map(|row| Label::new(row, TEXT_HEIGHT, color)).collect::<Vec<_>>()
        });
        Notices(labels.take(MAX_ROWS).collect())
    }

    /// The part of `area` that they cover, if any.
    pub fn extent(&self, area: Area) -> Option<Area> {
        (!self.0.is_empty())
            .then(|| area.part(0.0, 0.0, area.size.x, ROW_HEIGHT * self.0.len() as f32))
    }

    pub fn draw(self, painter: &mut Painter, area: Area) {
        for (row, label) in self.0.into_iter().enumerate() {
            trim::write_on_strip(painter, area.middle(ROW_HEIGHT * (row as f32 + 0.5)), label, 1.0);
        }
    }
}
