//! One pilot of a checkpoint: their ship, name, score and build.

use std::sync::Arc;

use ggez::graphics::Rect;
use hitstop_progress::{Checkpoint, SavedPilot};
use hitstop_sim::Content;

use super::MenuPage;
use super::parts::{badge, inset, line, strip};
use crate::menu::widgets::{Look, Words};
use crate::paint::palette;
use crate::view::figures::grouped;

pub const HEIGHT: f32 = 48.0;
const ICON_PITCH: f32 = 22.0;

pub fn show(
    page: &mut MenuPage,
    row: Rect,
    run: &Checkpoint,
    pilot: &SavedPilot,
    content: &Arc<Content>,
) {
    let (color, words) = (palette::seat(pilot.seat), inset(row, 54.0, 12.0));
    if let Some(class) = content.ship_named(&pilot.ship) {
        page.show(
            badge(row, 14.0, 28.0),
            Look::Portrait { content: content.clone(), class, color },
        );
    }
    let top = strip(words, 3.0, 22.0);
    line(page, inset(top, 0.0, 96.0), Words::left(pilot.name.as_str(), color), 17.0);
    line(page, top, Words::right(grouped(run.score(pilot)), palette::TEXT), 16.0);
    for (place, (choice, _)) in
        pilot.cards(content).take((words.w / ICON_PITCH) as usize).enumerate()
    {
        let icon = badge(strip(words, 27.0, 16.0), ICON_PITCH * place as f32, 16.0);
        page.show(icon, Look::Icon(content.clone(), choice));
    }
}

/// The player's own first, and then by score.
pub fn ranked(run: &Checkpoint, own: Option<u32>) -> Vec<&SavedPilot> {
    let mut pilots: Vec<_> = run.pilots.iter().collect();
    pilots.sort_by_key(|it| (Some(it.number) != own, std::cmp::Reverse(run.score(it))));
    pilots
}
