use hitstop_sim::Content;
use hitstop_sim::content::Sources;

use crate::kit;

#[test]
fn a_bad_file_is_refused_by_file_line_and_key() {
    #[rustfmt::skip]
    let table = [
        // file, text, its replacement, key, part of the message
        ("ships.toml", "hp = 100", "hp = = 100", "", ""),
        ("ships.toml", "mass = 400", "mas = 400", "", "unknown field `mas`"),
        ("ships.toml", "hp = 100", "hp = \"lots\"", "ship.hp", "invalid type"),
        ("ships.toml", "weapon_slots = 2", "weapon_slots = 2.5", "ship.weapon_slots", "invalid type"),
        ("ships.toml", "hp = 100", "hp = nan", "ship.hp", "not NaN"),
        ("ships.toml", "hp = 100", "hp = inf", "ship.hp", "not inf"),
        ("ships.toml", "shield = 50", "shield = -1", "ship.shield", "not -1"),
        ("ships.toml", "speed = 620", "speed = 1e30", "ship.boost.speed", "from 1 to 5000"),
        ("ships.toml", "\"Plain.\"", "\"a\\nb\"", "ship.blurb", "one line"),
        ("ships.toml", "[\"pulse\"]", "[\"plus\"]", "ship.weapons", "no weapon named \"plus\""),
        ("ships.toml", "[-0.8, 0.55]", "[0.0, 0.0]", "ship.hull", "convex"),
        ("ships.toml", "[-0.35, 0.72], [-0.8, 0.55]", "[-0.8, 0.55], [-0.35, 0.72]", "ship.hull", "convex"),
        ("weapons.toml", "\"rasp\"", "\"pulse\"", "weapon.name", "used twice"),
        ("weapons.toml", "tag = \"fire\"", "tag = \"ice\"", "weapon.tag", "unknown variant"),
        ("enemies.toml", "[\"anchored\"]", "[\"moored\"]", "enemy.affixes", "no affix"),
        ("enemies.toml", "enemy = \"limb\"", "enemy = \"mite\"", "enemy.becomes.enemy", "same role"),
        ("enemies.toml", "enemy = \"limb\"", "enemy = \"larva\"", "enemy.becomes.enemy", "lower share"),
        ("affixes.toml", "\"mite\"", "\"might\"", "affix.effect.summoner.enemy", "no enemy"),
        ("bosses.toml", "\"core\"", "\"mite\"", "boss.bodies", "never fall"),
        ("artifacts.toml", "\"shield_hit\"", "\"ouch\"", "artifact.trigger.signal", "no signal"),
        ("artifacts.toml", "\"tbone\"", "\"rib\"", "artifact.trigger.tagged", "no tag"),
        ("upgrades.toml", "{ ram =", "{ luck =", "", "`luck`"),
        ("run.toml", "\"warden\"", "\"jailer\"", "level.boss", "no boss"),
        ("run.toml", "\"lobber\"", "\"limb\"", "level.mix.enemy", "part of a boss"),
    ];
    for (file, old, new, key, message) in table {
        let mut good = kit::sources(&[]);
        let line =
            good.file_mut(file).unwrap().lines().position(|line| line.contains(old)).unwrap() + 1;
        let error = Content::parse(kit::sources(&[(file, old, new)])).map(drop).expect_err(new);
        assert_eq!((&*error.file, error.line, &*error.key), (file, line, key), "{error}");
        assert!(error.message.contains(message), "{error}");
    }
}

#[test]
fn a_tag_that_its_signal_never_has_is_refused() {
    let trigger = "signal = \"enemy_kill\", tagged = \"fire\"";
    let edit = ("artifacts.toml", "signal = \"shield_hit\"", trigger);
    let error = Content::parse(kit::sources(&[edit])).unwrap_err();
    assert!(error.message.contains("listen to \"tagged_kill\""), "{error}");
}

#[test]
fn an_entry_that_cannot_act_is_reported_and_the_game_has_none() {
    let unused: Vec<_> = kit::plain().unused.iter().map(|it| it.key.clone()).collect();
    assert!(unused.contains(&"level.guests.at_second".to_owned()), "{unused:?}");
    assert_eq!(Content::built_in().unused.len(), 0);
}

#[test]
fn an_error_reads_as_one_line() {
    let error =
        Content::parse(kit::sources(&[("ships.toml", "armor = 0", "armor = 250")])).unwrap_err();
    assert_eq!(
        error.to_string(),
        "ships.toml:11: ship.armor: expected a number from 0 to 100, not 250"
    );
}

#[test]
fn an_empty_or_oversized_file_is_refused() {
    for (name, _) in Sources::built_in().files() {
        for text in [String::new(), "#".repeat(Sources::MAX_FILE_BYTES + 1)] {
            let mut sources = kit::sources(&[]);
            *sources.file_mut(name).unwrap() = text;
            assert_eq!(Content::parse(sources).unwrap_err().file, name);
        }
    }
}

#[test]
fn line_ends_comments_and_a_byte_order_mark_give_the_same_content() {
    let mut sources = Sources::built_in();
    for (name, text) in Sources::built_in().files() {
        let lines: Vec<_> = text.lines().collect();
        *sources.file_mut(name).unwrap() = format!("\u{feff}{}\r\n", lines.join("  # noted\r\n"));
    }
    let (windows, built_in) = (Content::parse(sources).unwrap(), Content::built_in());
    assert_eq!(windows.hash, built_in.hash);
    assert_eq!(format!("{:?}", windows.enemies), format!("{:?}", built_in.enemies));
}

#[test]
fn content_survives_packing_and_any_change_alters_its_hash() {
    let unpacked = Sources::unpack(&kit::plain().sources.pack()).unwrap();
    assert_eq!(Content::parse(unpacked).unwrap().hash, kit::plain().hash);
    assert_ne!(kit::edited(&[("ships.toml", "hp = 100", "hp = 101")]).hash, kit::plain().hash);
}
