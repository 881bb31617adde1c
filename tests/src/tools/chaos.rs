//! Scenarios of faults chosen by a seed. Each is plain scenario text, so a failure repeats from its file.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::{fs, thread};

use hitstop_sim::{Content, Dice};

use crate::rig::run::run;
use crate::{Scenario, Transport};

const STORMS: usize = 3;
const MAX_FAULTS_IN_A_STORM: usize = 4;
const CLASSES: [&str; 3] = ["kestrel", "anvil", "wisp"];
/// From the end of a storm's last fault to its audit.
const RECOVERY_SECONDS: f32 = 2.0;
const AUDIT_SECONDS: f32 = 3.0;
/// Past the connection's timeout.
const LONG_SILENCE: f32 = 13.0;

const EXPECTATIONS: &str = r#"[expect]
"clients.*.audits.*.converged" = true
"clients.*.audits.*.pause_error_ms" = { max = 1 }
"clients.*.audits.*.signals_exact" = true
"clients.*.audits.*.time_dilation" = { min = 0.1 }
"clients.*.audits.*.lead_ms" = { min = -500, max = 1000 }
"clients.*.repeated_freezes" = 0
"clients.*.resyncs" = 0
"#;

struct Author {
    dice: Dice,
    ships: usize,
    entries: Vec<String>,
}

impl Author {
    fn below(&mut self, count: usize) -> usize {
        (self.dice.fraction() * count as f32) as usize
    }

    /// `severity` runs from 0 to 1.
    fn link(&mut self, severity: f32) -> String {
        let [rtt, jitter, loss, duplicate] =
            [500.0, 200.0, 0.3, 0.5].map(|most| self.dice.between(0.0, most * severity));
        format!(
            "link = {{ rtt_ms = {rtt:.0}, jitter_ms = {jitter:.0}, loss = {loss:.2}, duplicate = {duplicate:.2} }}"
        )
    }

    fn add_ship(&mut self, keys: &str) {
        let (class, link) = (CLASSES[self.below(CLASSES.len())], self.link(0.2));
        let fps = [30, 60, 144][self.below(3)];
        self.entries.push(format!(
            "[[ship]]\npilot = \"bot\"\nclass = \"{class}\"\nclient_fps = {fps}\n{link}\n{keys}"
        ));
        self.ships += 1;
    }

    /// Returns when the fault ends.
    fn add_fault(&mut self, at: f32) -> f32 {
        let ship = format!("ship = {}\n", self.below(self.ships));
        let is_long = self.dice.fraction() < 0.15;
        let mut seconds = self.dice.between(0.05, if is_long { LONG_SILENCE } else { 3.0 });
        let span = format!("seconds = {seconds:.2}\n");
        let (table, keys) = match self.below(10) {
            0 => ("weather", format!("{span}{ship}{}\n", self.link(1.0))),
            1 => {
                let loss = self.dice.between(0.3, 0.95);
                ("weather", format!("{span}link = {{ rtt_ms = 60, loss = {loss:.2} }}\n"))
            }
            2 => ("blackout", span + &ship),
            3 => ("blackout", span),
            4 => ("stall", span + &ship),
            5 => ("stall", span),
            6 => ("crash", span + &ship),
            instant => {
                seconds = 0.0;
                match instant {
                    7 => ("move", ship),
                    8 => ("speed", format!("test_speed = {:.2}\n", self.dice.between(0.1, 3.0))),
                    _ => {
                        self.add_ship(&format!("join_at = {at:.2}\n"));
                        return at;
                    }
                }
            }
        };
        self.entries.push(format!("[[{table}]]\nat = {at:.2}\n{keys}"));
        at + seconds
    }
}

/// Storms of overlapping faults, each followed by an audit.
pub fn scenario(seed: u64) -> String {
    let mut author =
        Author { dice: Dice::new(seed, 0, Default::default()), ships: 0, entries: Vec::new() };
    (0..=author.below(2)).for_each(|_| author.add_ship(""));
    let mut now = 0.0;
    for _ in 0..STORMS {
        let mut at = now + 0.5;
        for _ in 0..=author.below(MAX_FAULTS_IN_A_STORM) {
            at += author.dice.between(0.0, 0.8);
            now = author.add_fault(at).max(now);
        }
        now += RECOVERY_SECONDS;
        author.entries.push(format!("[[audit]]\nat = {now:.2}\nseconds = {AUDIT_SECONDS}\n"));
        now += AUDIT_SECONDS;
    }
    let mode = match author.below(4) {
        0 => "director = true".to_owned(),
        _ => format!("horde = {}", 30 + author.below(100)),
    };
    let entries = author.entries.join("\n");
    // TOML has no integer past 63 bits.
    let seed = seed & i64::MAX as u64;
    format!("seconds = {now:.2}\nseed = {seed}\n{mode}\n\n{entries}\n{EXPECTATIONS}")
}

/// Returns the failures. If there are any, the scenario is saved at `path`.
pub fn play(text: &str, content: &Arc<Content>, path: &Path) -> Vec<String> {
    let attempt = || {
        let scenario = Scenario::parse(text, "chaos", content).map_err(|it| it.to_string())?;
        run(&scenario, content, Transport::Virtual).map_err(|it| it.to_string())
    };
    let outcome = catch_unwind(AssertUnwindSafe(attempt)).unwrap_or(Err("it panicked".to_owned()));
    let mut failures = outcome.map_or_else(|error| vec![error], |report| report.failures);
    if !failures.is_empty() {
        failures.extend(fs::write(path, text).err().map(|error| format!("not saved: {error}")));
    }
    failures
}

/// Plays the seeds on every core, shows `report` each failure, and returns how many seeds failed.
pub fn play_all(
    seeds: impl Iterator<Item = u64> + Send,
    content: &Arc<Content>,
    folder: &Path,
    report: impl Fn(&str) + Sync,
) -> usize {
    let seeds = Mutex::new(seeds);
    let has_failed = |&seed: &u64| {
        let path = folder.join(format!("chaos-{seed}.toml"));
        let failures = play(&scenario(seed), content, &path);
        failures.iter().for_each(|failure| report(&format!("{}: {failure}", path.display())));
        !failures.is_empty()
    };
    let work = || std::iter::from_fn(|| seeds.lock().ok()?.next()).filter(has_failed).count();
    thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().expect("runs contain their panics")).sum()
    })
}
