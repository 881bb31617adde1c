use std::sync::Barrier;
use std::{fs, thread};

use hitstop_join::*;
use hitstop_net::*;
use tempfile::tempdir;

fn some_key() -> Fingerprint {
    Keypair::generate().public().fingerprint()
}

/// Runs `work` on eight threads that start together.
fn race<T: Send>(work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let (start, work) = (&Barrier::new(8), &work);
    thread::scope(|scope| {
        let racer = |index| {
            scope.spawn(move || {
                start.wait();
                work(index)
            })
        };
        let racers: Vec<_> = (0..8).map(racer).collect();
        racers.into_iter().map(|racer| racer.join().unwrap()).collect()
    })
}

#[test]
fn programs_that_start_together_end_with_one_key_in_one_file() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("new/folders/server.key");
    let keys = race(|_| load_or_create_keypair(&path).unwrap().public());
    assert_eq!(keys, [load_or_create_keypair(&path).unwrap().public(); 8]);
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_key_file_is_private() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempdir().unwrap();
    let path = folder.path().join("server.key");
    load_or_create_keypair(&path).unwrap();
    assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_damaged_key_file_is_an_error_and_is_kept() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("server.key");
    load_or_create_keypair(&path).unwrap();
    let intact = fs::read(&path).unwrap();
    let mut one_digit_off = intact.clone();
    one_digit_off[20] = if intact[20] == b'0' { b'1' } else { b'0' };

    for contents in [&[][..], &[0xFF; 9], &intact[..50], &one_digit_off] {
        fs::write(&path, contents).unwrap();
        let message = load_or_create_keypair(&path).unwrap_err().to_string();
        assert!(message.contains("server.key: the key is damaged"), "{message}");
        assert_eq!(fs::read(&path).unwrap(), contents);
    }
}

#[test]
fn a_data_folder_that_cannot_be_made_is_named_and_stops_no_play() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("not-a-folder");
    fs::write(&path, "").unwrap();
    assert!(KeyStore::open(&path).unwrap().trouble.unwrap().to_string().contains("not-a-folder"));
}

#[test]
fn two_windows_share_a_key_and_a_closed_one_frees_its_slot() {
    let folder = tempdir().unwrap();
    let open = || KeyStore::open(folder.path()).unwrap();
    let (first, second) = (open(), open());
    assert_eq!((first.slot(), second.slot()), (0, 1));
    assert_eq!(first.keypair().public(), second.keypair().public());
    drop(first);
    assert_eq!(open().slot(), 0);
}

#[test]
fn a_remembered_key_replaces_the_earlier_one_under_any_label() {
    let folder = tempdir().unwrap();
    let keys = KeyStore::open(folder.path()).unwrap();
    for label in ["localhost:7777", "two\nlines and é"] {
        assert_eq!(keys.known_key(label).unwrap(), None);
        for key in [some_key(), some_key()] {
            keys.remember_key(label, key).unwrap();
            assert_eq!(keys.known_key(label).unwrap(), Some(key));
        }
    }
}

#[test]
fn windows_that_remember_keys_together_lose_none() {
    let (folder, key) = (tempdir().unwrap(), some_key());
    let open = || KeyStore::open(folder.path()).unwrap();
    race(|index| open().remember_key(&format!("server{index}"), key).unwrap());
    for index in 0..8 {
        assert_eq!(open().known_key(&format!("server{index}")).unwrap(), Some(key));
    }
}

#[test]
fn a_damaged_line_of_known_servers_is_named_and_kept() {
    let folder = tempdir().unwrap();
    let (keys, path) =
        (KeyStore::open(folder.path()).unwrap(), folder.path().join("known_servers"));
    let contents = format!("{} first:1\nnonsense\n", some_key());
    fs::write(&path, &contents).unwrap();
    let message = keys.remember_key("second:2", some_key()).unwrap_err().to_string();
    assert!(message.contains("known_servers:2:"), "{message}");
    assert_eq!(fs::read_to_string(path).unwrap(), contents);
}
