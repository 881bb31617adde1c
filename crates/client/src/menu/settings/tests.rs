use std::fs;
use std::path::PathBuf;

use ggez::winit::keyboard::KeyCode;
use tempfile::TempDir;

use super::*;
use crate::menu::controls::{Button, Pad, PlayerAction, Rebinding};

fn file_of(bytes: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

#[test]
fn settings_come_back_as_they_were_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/settings.toml");
    assert_eq!(load(&path), (PlayerSettings::default(), None));

    let mut settings =
        PlayerSettings { name: "Zoë \"Z\"".parse().unwrap(), ..PlayerSettings::default() };
    settings.controls.bind(Rebinding::replacing(PlayerAction::Warp), Button::Key(KeyCode::KeyF));
    settings.controls.bind(Rebinding::adding(PlayerAction::Chat), Button::Pad(Pad::North));
    [Dial::Flashing, Dial::Shake].into_iter().for_each(|dial| dial.turn(&mut settings, -1));
    save(&path, &settings).unwrap();
    assert_eq!(load(&path), (settings, None));
}

#[test]
fn a_file_from_notepad_reads_as_a_clean_one() {
    let (_folder, path) = file_of("\u{feff}name = 'Ada'\r\nshake = 30\r\n");
    let (settings, trouble) = load::<PlayerSettings>(&path);
    assert_eq!((settings.name.as_str(), settings.shake.get(), trouble), ("Ada", 30, None));
}

#[test]
fn a_damaged_file_is_reported_with_its_line_and_never_overwritten() {
    let table: [(&[u8], &str); 7] = [
        (b"name = 'Ada'\nshake = = 3", "line 2"),
        (b"\n\nshake = 101", "line 3: expected a whole number from 0 to 100"),
        (b"name = \"a\\u001b\"", "line 1: it cannot contain"),
        (b"\nname = '\xff'", "line 2: it is not UTF-8"),
        (b"[controls]\nboost = ['Spaec']", "line 2: expected a button"),
        (b"[controls]\nboost = ['KeyJ']\nwarp = ['KeyJ']", "J is bound to both boost and warp"),
        (&[b'#'; 70_000], "over 64 KB"),
    ];
    for (bytes, complaint) in table {
        let (_folder, path) = file_of(bytes);
        let (settings, trouble) = load::<PlayerSettings>(&path);
        assert!(trouble.as_ref().unwrap().contains(complaint), "{trouble:?}");
        assert!(save(&path, &settings).is_err());
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn keys_from_a_later_release_are_named_and_kept() {
    let (_folder, path) = file_of("name = 'Ada'\nhaptics = true\n[controls]\ntaunt = ['KeyG']\n");
    let (settings, trouble) = load::<PlayerSettings>(&path);
    assert!(trouble.unwrap().contains(r#""haptics", "taunt""#));
    save(&path, &settings).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    assert!(["Ada", "haptics = true", "taunt = "].iter().all(|it| text.contains(it)), "{text}");
}

#[test]
fn saving_keeps_the_players_comments() {
    let files = [
        "# mine\nshake = 30  # I get dizzy\n\n[controls] # left hand\nwarp = [\n  'KeyE', # near\n  'KeyQ',\n]\n# end\n",
        "\u{feff}# mine\r\nshake = 30 # low\r\ncontrols.warp = ['KeyE'] # near\r\n",
        "controls = { warp = ['KeyE'] } # near\n",
        "# nothing yet",
    ];
    for written in files {
        let (_folder, path) = file_of(written);
        let (mut settings, _) = load::<PlayerSettings>(&path);
        Dial::Shake.turn(&mut settings, -1);
        settings.controls.bind(Rebinding::adding(PlayerAction::Warp), Button::Key(KeyCode::KeyF));
        save(&path, &settings).unwrap();
        assert_eq!(load(&path), (settings, None));
        let saved = fs::read_to_string(&path).unwrap();
        let comments = |text: &str| -> Vec<String> {
            text.lines().filter_map(|line| Some(line.split_once('#')?.1.to_owned())).collect()
        };
        assert_eq!(comments(&saved), comments(written), "{saved}");
    }
}

#[cfg(unix)]
#[test]
fn recent_servers_are_few_newest_first_and_private() {
    use std::os::unix::fs::PermissionsExt;

    use crate::connection::RecentServer;

    let mut recent = Recent::default();
    for label in ["a", "b", "c", "d", "e", "c"] {
        recent.note(RecentServer { label: label.into(), target: label.into(), room: None });
    }
    let (_folder, path) = file_of("");
    save(&path, &recent).unwrap();
    let labels = load::<Recent>(&path).0.servers.into_iter().map(|server| server.label);
    assert_eq!(labels.collect::<String>(), "cedb");
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_ship_may_be_typed_as_the_screens_show_it() {
    assert_eq!(toml::from_str::<PlayerSettings>("ship = 'ANVIL'").unwrap().ship.as_str(), "anvil");
}
