//! Each test runs itself again as the failing game, with a `zenity` that notes what it was given.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::process::{Command, Stdio};
use std::{env, thread};

use anyhow::anyhow;
use tempfile::TempDir;

const FOLDER: &str = "HITSTOP_TEST_FOLDER";
const LINE: &str = "hitstop: cannot join: <b>full</b> \\n\n";

fn fail_to_join() {
    super::report(&anyhow!("<b>full</b>\n\\n").context("cannot join"));
}

struct Desktop {
    folder: TempDir,
    game: Command,
}

impl Desktop {
    /// In the game's process this never returns.
    fn whose_game_will(fail: fn()) -> Desktop {
        if let Some(folder) = env::var_os(FOLDER) {
            let game = move || {
                let _logging = super::start_logging(Some(folder.as_ref()), None);
                tracing::warn!("a warning");
                fail();
            };
            thread::Builder::new().name("main".into()).spawn(game).unwrap().join().unwrap();
            std::process::exit(1);
        }
        let folder = tempfile::tempdir().unwrap();
        // Written by a shell: a file that a forked test still holds open could not be run.
        let install =
            r#"printf '#!/bin/sh\nprintf "%%s " "$@" >"$PATH/dialog"' >zenity; chmod +x *"#;
        Command::new("sh").args(["-c", install]).current_dir(&folder).status().unwrap();

        let mut game = Command::new(env::current_exe().unwrap());
        game.args(["--exact", thread::current().name().unwrap()]).env_clear();
        game.env(FOLDER, folder.path()).env("PATH", folder.path());
        game.env("XDG_CURRENT_DESKTOP", "GNOME");
        Desktop { folder, game }
    }

    fn create(&self, name: &str) -> File {
        File::create(self.folder.path().join(name)).unwrap()
    }

    /// What was piped from standard error.
    fn run(&mut self, stderr: impl Into<Stdio>) -> String {
        let output = self.game.stderr(stderr).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    }

    /// Empty if there is no such file.
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap_or_default()
    }
}

#[test]
fn a_script_gets_one_line_and_no_dialog() {
    let mut desktop = Desktop::whose_game_will(fail_to_join);
    assert_eq!(desktop.run(Stdio::piped()), LINE);
    desktop.run(desktop.create("errors.txt"));
    assert_eq!(desktop.read("errors.txt"), LINE);
    desktop.game.env_remove("XDG_CURRENT_DESKTOP");
    desktop.run(Stdio::null());
    assert_eq!(desktop.read("dialog"), "");
}

#[test]
fn a_double_click_gets_a_dialog_of_plain_text_that_names_the_log() {
    let mut desktop = Desktop::whose_game_will(fail_to_join);
    let journal = desktop.create("journal");
    let stream = journal.metadata().unwrap();
    desktop.game.env("JOURNAL_STREAM", format!("{}:{}", stream.dev(), stream.ino()));
    desktop.run(journal);
    let (dialog, log) = (desktop.read("dialog"), desktop.read("logs/hitstop-1.log"));
    assert!(dialog.contains(r"cannot join: &lt;b&gt;full&lt;/b&gt; \\n"), "{dialog}");
    assert!(dialog.contains("logs/hitstop-1.log"), "{dialog}");
    assert!(log.contains(LINE) && log.contains("a warning"), "{log}");
}

#[test]
fn a_panic_is_reported_like_an_error_and_its_backtrace_logged() {
    let mut desktop = Desktop::whose_game_will(|| panic!("out of\nfuel"));
    desktop.run(desktop.create(".xsession-errors"));
    let line = desktop.read(".xsession-errors");
    assert!(line.starts_with("hitstop: internal error at ") && line.lines().count() == 1, "{line}");
    assert!(desktop.read("dialog").contains("out of fuel"));
    assert!(desktop.read("logs/hitstop-1.log").contains("whose_game_will"));
}

#[test]
fn rust_log_reaches_standard_error_even_where_no_log_file_can_be_made() {
    let mut desktop = Desktop::whose_game_will(fail_to_join);
    desktop.create("logs");
    desktop.game.env("RUST_LOG", "warn");
    let stderr = desktop.run(Stdio::piped());
    assert!(stderr.contains("a warning") && stderr.contains(LINE), "{stderr}");
}
