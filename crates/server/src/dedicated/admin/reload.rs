//! Reading the host's files again, and keeping the rules up to date between commands.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::bail;
use tracing::{info, warn};

use super::{Admin, tables};
use crate::dedicated::access::{ClockReading, SanctionKind};
use crate::dedicated::signals::Signals;

const BEAT: Duration = Duration::from_millis(250);
const BEATS_BETWEEN_SAVES: u32 = 20;

impl Admin {
    /// Each file stands alone, so that a mistake in one does not hold back the other.
    pub(super) fn reload(&self) -> anyhow::Result<String> {
        let outcomes = [
            ("access rules", self.reload_rules()),
            ("password and message of the day", self.reload_config()),
        ];
        let has_failed = outcomes.iter().any(|(_, outcome)| outcome.is_err());
        let lines = outcomes.map(|(what, outcome)| match outcome {
            Ok(summary) => format!("reloaded the {what}: {summary}"),
            Err(error) => format!("kept the old {what}: {error:#}"),
        });
        if has_failed {
            bail!(lines.join("\n"));
        }
        Ok(lines.join("\n"))
    }

    fn reload_rules(&self) -> anyhow::Result<String> {
        let (mut rules, now) = (self.rules(), ClockReading::now());
        let was_missing = rules.is_file_missing();
        rules.reload(now)?;
        let saved = rules.save();
        let removed = self.enforce(&rules);
        if was_missing {
            let fate = saved
                .map_or_else(|error| error.to_string(), |()| "they were written back".to_owned());
            bail!("access.toml was missing; {fate}");
        }
        let counts = [SanctionKind::Ban, SanctionKind::Mute]
            .map(|kind| tables::count(rules.in_force(kind, now).count(), kind.word()));
        let allow_list = if rules.list().is_allow_only() { "on" } else { "off" };
        Ok(format!(
            "{}, allow list {allow_list}, {} removed",
            counts.join(", "),
            tables::count(removed, "player")
        ))
    }

    fn reload_config(&self) -> anyhow::Result<String> {
        let config = self.origin.reload()?;
        let (password, motd) = (config.password()?, config.motd());
        config.remember(&self.state_dir);
        let summary = format!(
            "{}, {}",
            if password.is_some() { "a password is set" } else { "NO password is set" },
            tables::count(motd.len(), "line"),
        );
        self.remote.with_sessions(|sessions, _| {
            sessions.set_password(password);
            sessions.set_motd(motd);
        });
        Ok(summary)
    }
}

/// On a thread of its own, so that a stop never waits on the disk.
pub fn keep_up(admin: Arc<Admin>, signals: Signals) {
    thread::spawn(move || {
        let mut enforced = Vec::new();
        for beat in (0..BEATS_BETWEEN_SAVES).cycle() {
            thread::sleep(BEAT);
            if signals.take_reload() {
                match admin.reload() {
                    Ok(answer) => info!(answer, "reloaded, on SIGHUP"),
                    Err(error) => warn!(
                        answer = format!("{error:#}"),
                        "could not reload everything, on SIGHUP"
                    ),
                }
            }
            let (mut rules, now) = (admin.rules(), ClockReading::now());
            let is_retry = beat == 0 && rules.has_unsaved_changes();
            if is_retry && rules.reload(now).and_then(|()| rules.save()).is_ok() {
                info!("access.toml now has every change");
            }
            let in_force = |kind| rules.in_force(kind, now).map(move |entry| (kind, entry.who));
            let in_force: Vec<_> =
                [SanctionKind::Ban, SanctionKind::Mute].into_iter().flat_map(in_force).collect();
            if is_retry || in_force != enforced {
                enforced = in_force;
                admin.enforce(&rules);
            }
        }
    });
}
