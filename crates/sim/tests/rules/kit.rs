//! The tests' own content, with round numbers that tuning the game does not touch.

use std::sync::{Arc, LazyLock};

use hitstop_sim::Content;
use hitstop_sim::content::{Layers, Sources};

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("kit/", $name)))),*]
    };
}

const FILES: [(&str, &str); 11] = files!(
    "ships.toml",
    "weapons.toml",
    "enemies.toml",
    "affixes.toml",
    "bosses.toml",
    "artifacts.toml",
    "upgrades.toml",
    "loot.toml",
    "run.toml",
    "events.toml",
    "sectors.toml"
);

/// A file's name, a text in it, and what replaces that where it first occurs.
pub type Edit<'a> = (&'a str, &'a str, &'a str);

pub fn sources(edits: &[Edit]) -> Sources {
    let mut sources = Sources::built_in();
    for (name, text) in FILES {
        *sources.file_mut(name).unwrap() = text.replace("\r\n", "\n");
    }
    for &(name, old, new) in edits {
        let text = sources.file_mut(name).unwrap();
        assert!(text.contains(old), "{name} does not hold {old:?}");
        *text = text.replacen(old, new, 1);
    }
    sources
}

pub fn edited(edits: &[Edit]) -> Arc<Content> {
    Arc::new(Content::parse(sources(edits)).unwrap())
}

/// With every optional rule turned on, and then `the_mod`.
pub fn modded(edits: &[Edit], the_mod: &str) -> Arc<Content> {
    let mut layers = Layers::default();
    sources(edits).files().for_each(|(name, text)| assert!(layers.replace_file(name, text.into())));
    layers.apply_mod("full", include_str!("kit/full.mod.toml")).unwrap();
    Arc::new(layers.apply_mod("test", the_mod).unwrap())
}

pub fn full(edits: &[Edit]) -> Arc<Content> {
    modded(edits, "")
}

pub fn plain() -> Arc<Content> {
    static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| edited(&[]));
    CONTENT.clone()
}
