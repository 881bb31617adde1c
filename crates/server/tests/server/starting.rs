use std::fs;
use std::net::UdpSocket;

use hitstop_server::load_content;

/// Runs a server that is expected not to start, and returns its exit code and complaint.
fn refusal(flags: &[&str], key_file: Option<&str>) -> (Option<i32>, String) {
    let state = tempfile::tempdir().unwrap();
    key_file.iter().for_each(|text| fs::write(state.path().join("server.key"), text).unwrap());
    let mut server = crate::support::program();
    let output = server.arg("--state-dir").arg(state.path()).args(flags).output().unwrap();
    assert!(output.stdout.is_empty());
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_busy_port_is_named_in_one_line() {
    let holder = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = holder.local_addr().unwrap();
    let (code, message) = refusal(&["--bind", &address.to_string()], None);
    assert_eq!((code, message.lines().count()), (Some(1), 1), "{message}");
    assert!(
        message.contains(&address.port().to_string()) && message.contains("in use"),
        "{message}"
    );
}

#[test]
fn bad_flags_and_a_damaged_key_are_bad_usage() {
    let table = [
        (refusal(&["--bind", "nonsense"], None), "--bind"),
        (refusal(&["--bind", "127.0.0.1:0", "--room-size", "33"], None), "--room-size"),
        (refusal(&["--bind", "127.0.0.1:0"], Some("not a key")), "server.key"),
    ];
    for ((code, message), culprit) in table {
        assert_eq!(code, Some(2), "{message}");
        assert!(message.contains(culprit), "{message}");
    }
}

#[test]
fn exported_content_loads_and_a_bad_edit_stops_the_start() {
    let folder = tempfile::tempdir().unwrap();
    let mut export = crate::support::program();
    export.arg("export-content").arg(folder.path());
    assert!(export.status().unwrap().success());
    assert_eq!(load_content(Some(folder.path())).unwrap().hash, load_content(None).unwrap().hash);

    let ships = folder.path().join("ships.toml");
    let edited = fs::read_to_string(&ships).unwrap().replacen("hp = 100", "hp = nan", 1);
    let line = edited.lines().position(|line| line == "hp = nan").unwrap() + 1;
    fs::write(&ships, &edited).unwrap();
    assert_eq!(export.output().unwrap().status.code(), Some(2));
    assert_eq!(fs::read_to_string(&ships).unwrap(), edited, "a second export overwrites nothing");

    let flags = ["--bind", "127.0.0.1:0", "--content", folder.path().to_str().unwrap()];
    let (code, message) = refusal(&flags, None);
    assert_eq!(code, Some(2));
    assert!(message.contains(&format!("ships.toml:{line}: ship.hp: ")), "{message}");

    fs::rename(&ships, folder.path().join("ship.toml")).unwrap();
    assert!(refusal(&flags, None).1.contains("ship.toml: not a content file"));
}

#[test]
fn mods_apply_over_whole_files_in_order_of_name() {
    let folder = tempfile::tempdir().unwrap();
    hitstop_server::export_content(folder.path()).unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("B.mod.toml", "[[ship]]\nname = 'kestrel'\nhp = 3");
    write("a.mod.toml", "\u{feff}[[ship]]\r\nname = 'kestrel'\r\nhp = 2\r\nmass = 5");
    let kestrel = &load_content(Some(folder.path())).unwrap().ships[0];
    assert_eq!((kestrel.hp, kestrel.mass), (3.0, 5.0));

    write("c.mod.toml", "[[ship]]\nname = 'kestrel'\nhp = -1");
    let error = load_content(Some(folder.path())).unwrap_err().to_string();
    assert!(error.contains("c.mod.toml:3: ship.hp"), "{error}");
}
