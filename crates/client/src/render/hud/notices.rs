//! Small print under the clock.

use glam::Vec2;

use super::area::Area;
use super::banners::keys;
use super::{HudPlayer, trim};
use crate::paint::{Label, Painter, isolated, palette};
use crate::view::room::RoomScene;

const TEXT_HEIGHT: f32 = 14.0;
const ROW_HEIGHT: f32 = 18.0;
const MAX_ROWS: usize = 3;
const TOO_SLOW: &str =
    "This machine is too slow for this room. Close other programs, or join a smaller fight.";

pub struct Notices(Vec<Label>);

impl Notices {
    pub fn of(room: &RoomScene, player: &HudPlayer, area: Area) -> Notices {
        // Says why a room runs on although the player has asked for a pause.
        let request = (player.wants_pause && !room.is_paused).then(|| {
            let keys = keys([(&player.prompts.pause, "withdraw")]);
            (format!("A private room pauses once every player asks. {keys}"), palette::BOOST)
        });
        let askers = room.roster.values().filter(|it| it.wants_pause && it.ship != room.own_id);
        let request = request.or_else(|| {
            let (name, count) = (isolated(askers.clone().next()?.name.as_str()), askers.count());
            let who = if count > 1 {
                format!("{name} and {} more ask", count - 1)
            } else {
                format!("{name} asks")
            };
            let keys = keys([(&player.prompts.pause, "agree")]);
            (!room.is_paused && !room.is_spectating)
                .then(|| (format!("{who} for a pause. {keys}"), palette::BOOST))
        });
        let notice = player.notice.map(|notice| (notice.to_owned(), palette::TEXT));
        let strain = room.is_too_slow.then(|| (TOO_SLOW.to_owned(), palette::DANGER));
        let mut notices = Notices(Vec::new());
        for (text, color) in strain.into_iter().chain(notice).chain(request) {
            let rows = MAX_ROWS - notices.rows();
            let label = Label::new(text, TEXT_HEIGHT, color);
            notices
                .0
                .extend((rows > 0).then(|| label.wrapped(area.size.x - 32.0, rows, ROW_HEIGHT)));
        }
        notices
    }

    fn rows(&self) -> usize {
        self.0.iter().map(Label::line_count).sum()
    }

    /// The part of `area` that they cover, if any.
    pub fn extent(&self, area: Area) -> Option<Area> {
        (!self.0.is_empty())
            .then(|| area.part(0.0, 0.0, area.size.x, ROW_HEIGHT * self.rows() as f32))
    }

    pub fn draw(self, painter: &mut Painter, area: Area) {
        let mut top = 0.0;
        for label in self.0 {
            let size = Vec2::new(label.width() + 24.0, ROW_HEIGHT * label.line_count() as f32);
            trim::veil(&mut painter.pen, Area::around(area.middle(top + size.y / 2.0), size));
            painter.write(area.middle(top + ROW_HEIGHT / 2.0), label);
            top += size.y;
        }
    }
}
