use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use hitstop_progress::{Profile, ProfileStore, SavedRun, SavedRuns};
use hitstop_protocol::RunId;
use hitstop_sim::Content;

use crate::samples::{PROFILE_1, checkpoint, defeat, run_ids, update};

/// Set in a copy of this program that runs one test.
const FOLDER: &str = "PROGRESS_TEST_FOLDER";

fn load(folder: &Path) -> Profile {
    let (profile, error) = ProfileStore::new(folder).sync(None);
    assert!(error.is_none(), "{error:?}");
    profile
}

fn saved(run: u64, seconds: f64) -> SavedRun {
    let mut checkpoint = checkpoint();
    (checkpoint.run, checkpoint.seconds) = (RunId(run), seconds);
    SavedRun::new(checkpoint, 0, &Content::built_in())
}

fn this_test() -> [String; 3] {
    ["--exact", "--nocapture", thread::current().name().unwrap()].map(String::from)
}

#[test]
fn two_windows_that_are_killed_again_and_again_lose_no_run_that_they_had_saved() {
    if let Some(folder) = env::var_os(FOLDER) {
        let (mut store, runs) =
            (ProfileStore::new(folder.as_ref()), SavedRuns::new(folder.as_ref()));
        let first: u64 = env::var("FIRST_RUN").unwrap().parse().unwrap();
        for run in first..first + 1000 {
            assert!(store.sync(Some(update(&defeat(run)))).1.is_none());
            println!("\nsaved {run}");
            runs.save(saved(u64::MAX - first / 1000 % 2, run as f64)).unwrap();
        }
        return;
    }
    let (folder, mut promised) = (tempfile::tempdir().unwrap(), Vec::new());
    for round in 0..40 {
        let mut windows = [0, 1].map(|window| {
            let mut command = Command::new(env::current_exe().unwrap());
            command.args(this_test()).env(FOLDER, folder.path()).stdout(Stdio::piped());
            let mut child = command
                .env("FIRST_RUN", (1000 * (2 * round + window)).to_string())
                .spawn()
                .unwrap();
            let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
            (child, lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<u64>().ok()))
        });
        promised.extend(windows.iter_mut().map(|(_, runs)| runs.next().unwrap()));
        thread::sleep(Duration::from_micros(370 * round));
        for (mut child, runs) in windows {
            child.kill().and_then(|()| child.wait()).unwrap();
            promised.extend(runs);
        }
        let profile = load(folder.path());
        let kept = run_ids(&profile);
        assert!(promised.iter().all(|run| kept.contains(run)), "round {round}");
        assert!(SavedRuns::new(folder.path()).list(&profile).1.is_none());
    }
    assert!(fs::read_dir(folder.path()).unwrap().count() < 20, "the kills left litter behind");
}

#[test]
#[cfg(target_os = "linux")]
fn runs_that_end_on_a_full_disk_outlast_the_program() {
    let Some(folder) = env::var_os(FOLDER).map(std::path::PathBuf::from) else {
        let (folder, mut command) = (tempfile::tempdir().unwrap(), Command::new("unshare"));
        let script = format!("mount -t tmpfs -o size=1m small \"${FOLDER}\" && exec \"$@\"");
        command
            .args(["--map-root-user", "--mount", "sh", "-c", &script, "sh"])
            .env(FOLDER, folder.path());
        let output = command.arg(env::current_exe().unwrap()).args(this_test()).output().unwrap();
        let report = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if (report.starts_with("unshare: ") || report.starts_with("mount: "))
            && env::var_os("CI").is_none()
        {
            // Straight to the terminal, since the test runner hides what a passing test prints.
            let note =
                format!("SKIPPED, since this system allows no small disk to be mounted: {report}");
            return std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
        }
        return assert!(report.contains("1 passed"), "{report}");
    };
    assert!(ProfileStore::new(&folder).sync(Some(update(&defeat(0)))).1.is_none());
    assert!(fs::write(folder.join("ballast"), vec![1; 2 << 20]).is_err());
    for run in 1..30 {
        let (profile, error) = ProfileStore::new(&folder).sync(Some(update(&defeat(run))));
        assert!(error.unwrap().to_string().contains("No space left"));
        assert!(run_ids(&profile).into_iter().eq(0..=run));
    }
    fs::remove_file(folder.join("ballast")).unwrap();
    load(&folder);
    fs::remove_file(folder.join("profile.spare")).unwrap();
    assert!(run_ids(&load(&folder)).into_iter().eq(0..30));
}

#[test]
fn a_damaged_profile_is_left_as_it_is_and_what_is_earned_meanwhile_joins_it_once_it_is_mended() {
    for damaged in ["", &PROFILE_1[..700], "\0\0\0\0", r#"{"format": 9}"#, r#"{"format": 1}"#] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("profile.json");
        fs::write(&path, damaged).unwrap();
        let (profile, error) = ProfileStore::new(folder.path()).sync(Some(update(&defeat(7))));
        assert!(error.unwrap().to_string().contains("profile.json: it "));
        assert_eq!(
            (run_ids(&profile), fs::read_to_string(&path).unwrap()),
            (vec![7], damaged.to_owned())
        );
        fs::write(&path, PROFILE_1).unwrap();
        assert_eq!(run_ids(&load(folder.path()))[2..], [7]);
    }
}

#[test]
fn saved_runs_are_in_the_order_of_saving_and_a_copy_of_a_lost_one_is_of_no_use() {
    let folder = tempfile::tempdir().unwrap();
    let (runs, mut profile) = (SavedRuns::new(folder.path()), Profile::default());
    let listed = |profile: &Profile| -> Vec<_> {
        runs.list(profile).0.iter().map(|it| (it.checkpoint.run.0, it.checkpoint.seconds)).collect()
    };
    for (run, seconds) in [(3, 9.0), (1, 9.0), (2, 9.0), (3, 20.0), (1, 5.0)] {
        runs.save(saved(run, seconds)).unwrap();
    }
    assert_eq!(listed(&profile), [(3, 20.0), (2, 9.0), (1, 9.0)]);
    profile.add(&update(&defeat(2)));
    runs.save(saved(2, 9.0)).unwrap();
    assert_eq!(listed(&profile), [(3, 20.0), (1, 9.0)]);

    (10..50).for_each(|run| runs.save(saved(run, 0.0)).unwrap());
    let kept = listed(&profile);
    assert_eq!((kept.len(), &kept[18..]), (20, &[(3, 20.0), (1, 9.0)][..]));
}

#[test]
fn a_run_whose_file_was_copied_is_listed_once_where_it_is_furthest_on() {
    let folder = tempfile::tempdir().unwrap();
    let (runs, files) = (SavedRuns::new(folder.path()), folder.path().join("checkpoints"));
    runs.save(saved(1, 9.0)).unwrap();
    let file = fs::read_dir(&files).unwrap().next().unwrap().unwrap().path();
    fs::copy(file, files.join("copy.json")).unwrap();
    runs.save(saved(1, 20.0)).unwrap();
    let listed = runs.list(&Profile::default()).0;
    assert_eq!(Vec::from_iter(listed.iter().map(|it| it.checkpoint.seconds)), [20.0]);
}

#[test]
fn a_damaged_saved_run_is_reported_and_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let runs = SavedRuns::new(folder.path());
    [1, 2].into_iter().for_each(|run| runs.save(saved(run, 1.0)).unwrap());
    let path = folder.path().join("checkpoints/000000000001-0.json");
    fs::write(&path, "{\"form").unwrap();
    let (listed, error) = runs.list(&Profile::default());
    assert!(listed.len() == 1 && error.is_some() && runs.save(saved(1, 2.0)).is_err());
    assert_eq!(fs::read_to_string(path).unwrap(), "{\"form");
}
