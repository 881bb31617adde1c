use std::sync::Arc;

use hitstop_sim::Content;
use hitstop_sim::content::{ContentError, Layers, Sources};

use crate::{brawl, kit};

fn modded(mods: &[&str]) -> Result<Content, ContentError> {
    let mut layers = Layers::default();
    let contents: Result<Vec<_>, _> =
        mods.iter().map(|it| layers.apply_mod("my.mod.toml", it)).collect();
    Ok(contents?.pop().unwrap())
}

#[test]
fn the_manuals_example_adds_a_weapon_changes_a_ship_and_removes_an_event() {
    let page = include_str!("../../../../docs/content.md");
    let example = page.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let (content, built_in) = (modded(&[example]).unwrap(), Content::built_in());
    let added = &content[content.weapon_named("hornets").unwrap()];
    assert_eq!(
        (added.shots, added.range),
        (Some(6), built_in[built_in.weapon_named("seeker").unwrap()].range)
    );
    assert_eq!(
        (&content.ships[0].weapons[0], content.ships[0].hp),
        (&added.name, built_in.ships[0].hp)
    );
    assert_eq!((content.events.len(), content.levelling.rerolls), (built_in.events.len() - 1, 5));
    assert_eq!(
        Content::parse(Sources::unpack(&content.sources.pack()).unwrap()).unwrap().hash,
        content.hash
    );
}

#[test]
fn a_later_mod_wins_key_by_key() {
    let content =
        modded(&["[[ship]]\nname = 'wisp'\nhp = 1\nmass = 2", "[[ship]]\nname = 'wisp'\nhp = 3"])
            .unwrap();
    let wisp = &content[content.ship_named("wisp").unwrap()];
    assert_eq!((wisp.hp, wisp.mass), (3.0, 2.0));
}

#[test]
fn a_copy_keeps_the_look_of_what_it_copies() {
    let content = modded(&[
        "[[enemy]]\nname = 'wasp'\nlike = 'gnat'",
        "[[ship]]\nname = 'maul'\nlike = 'anvil'",
    ])
    .unwrap();
    assert_eq!(content.enemies.last().unwrap().look.as_deref(), Some("gnat"));
    assert_eq!(content.ships.last().unwrap().look.as_deref(), Some("anvil"));
}

#[test]
fn a_fault_in_a_mod_is_told_at_the_mods_own_line() {
    let table = [
        ("\n[[weapon]]\nname = 'pulse'\ndamge = 3", 4, "unknown field `damge`"),
        ("[[weapon]]\nname = 'pulse'\n\ndamage = -3", 4, "not -3"),
        ("[[weapon]]\nname = 'new'\nlike = 'pluse'", 3, "nothing named \"pluse\""),
        ("[[weapon]]\nname = 'pulse'\nlook = 'banana'", 3, "no look named"),
        ("[[weapon]]\nname = 'new'\ndamage = 3", 1, "missing field"),
        ("[[weapon]]\ndamage = 3", 1, "needs a name"),
        ("[weapon]\nname = 'pulse'", 1, "[[weapon]]"),
        ("[all]\ntop_level = 3", 1, "a mod has no \"all\""),
    ];
    for (text, line, message) in table {
        let error = modded(&[text]).map(drop).unwrap_err();
        assert!(
            error.file == "my.mod.toml" && error.line == line && error.message.contains(message),
            "{text}: {error}"
        );
    }
}

/// As a folder from before those entries were built in does.
#[test]
fn a_file_that_lacks_newer_entries_leaves_out_what_names_them_and_still_plays() {
    let newer = [
        ("weapons.toml", "weapon", "drones"),
        ("enemies.toml", "enemy", "ironclad"),
        ("enemies.toml", "enemy", "matriarch"),
        ("enemies.toml", "enemy", "courier"),
        ("bosses.toml", "boss", "juggernaut"),
        ("loot.toml", "prop", "cache"),
    ];
    for (file, list, name) in newer {
        let mut sources = Sources::built_in();
        let mut table: toml::Table = sources.file_mut(file).unwrap().parse().unwrap();
        table[list].as_array_mut().unwrap().retain(|it| it["name"].as_str() != Some(name));
        *sources.file_mut(file).unwrap() = table.to_string();
        let content = Arc::new(Content::parse(sources).unwrap());
        assert_eq!(content.levels.len(), Content::built_in().levels.len(), "without {name}");
        assert_eq!(content.ship_named("tender").is_none(), name == "drones");
        let mut sim = brawl::squad(&content, 1, true);
        (0..120).for_each(|_| brawl::step(&mut sim, 1));
    }
}

#[test]
fn a_pack_from_before_events_and_sectors_still_opens() {
    let sources = kit::sources(&[]);
    let older: Vec<_> = sources.files().take(9).map(|(_, text)| text).collect();
    let content = Content::parse(Sources::unpack(older.join("\0").as_bytes()).unwrap()).unwrap();
    assert_eq!(content.levels[0].name, "Calm");
}
