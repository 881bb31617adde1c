//! What the HUD must know of the person at the window, as opposed to their ship.

use glam::Vec2;

use crate::paint::Typing;
use crate::view::offer::MAX_CARDS;

#[derive(Clone, Copy)]
pub struct HudPlayer<'a> {
    /// In pixels.
    pub cursor: Option<Vec2>,
    pub prompts: &'a Prompts,
    /// The line being typed, while chat is open.
    pub chat_draft: Option<&'a Typing>,
    pub wants_pause: bool,
    pub shows_net_graph: bool,
    /// A replay's are drawn here. A game's have a screen of their own.
    pub shows_results: bool,
    /// One passing line from the program itself, such as where a capture was saved.
    pub notice: Option<&'a str>,
}

impl HudPlayer<'_> {
    pub fn idle(prompts: &Prompts) -> HudPlayer<'_> {
        let (cursor, chat_draft, wants_pause, shows_net_graph, notice) = Default::default();
        let shows_results = true;
        HudPlayer {
            cursor,
            prompts,
            chat_draft,
            wants_pause,
            shows_net_graph,
            shows_results,
            notice,
        }
    }
}

/// The present bindings in words, such as "Space".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prompts {
    pub fly: String,
    pub boost: String,
    pub warp: String,
    pub picks: [String; MAX_CARDS],
    pub reroll: String,
    pub banish: String,
    pub skip: String,
    pub chat: String,
    pub pause: String,
    pub menu: String,
}
