use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::SystemTime;

use hitstop_sim::Dice;

use super::*;

const HOSTS: u8 = 6;
const YEAR: Duration = Duration::from_hours(365 * 24);

#[derive(Default)]
struct Disk {
    files: HashMap<String, String>,
    is_full: bool,
    /// As when `access.toml` is mounted on its own.
    is_file_fixed: bool,
}

#[derive(Clone, Default)]
struct Folder(Rc<RefCell<Disk>>);

impl RuleFiles for Folder {
    fn path(&self, name: &str) -> PathBuf {
        name.into()
    }

    fn read(&self, name: &str) -> Result<Option<String>, BadInput> {
        Ok(self.0.borrow().files.get(name).cloned())
    }

    fn write(&mut self, name: &str, text: Option<&str>) -> Result<(), BadInput> {
        let mut disk = self.0.borrow_mut();
        match text {
            None => _ = disk.files.remove(name),
            Some(_) if disk.is_full || disk.is_file_fixed && name == FILE => {
                return Err(BadInput("cannot write".into()));
            }
            Some(text) => _ = disk.files.insert(name.into(), text.into()),
        }
        Ok(())
    }
}

impl Folder {
    fn holding(text: &str) -> Folder {
        let folder = Folder::default();
        folder.put(text);
        folder
    }

    fn put(&self, text: &str) {
        self.0.borrow_mut().files.insert(FILE.into(), text.into());
    }

    fn text(&self) -> String {
        self.read(FILE).unwrap().unwrap_or_default()
    }
}

fn ip(host: u8) -> Ipv4Addr {
    Ipv4Addr::new(192, 0, 2, host)
}

fn subject(host: u8) -> crate::Subject {
    ip(host).to_string().parse().unwrap()
}

fn ban(host: u8) -> SanctionEntry {
    SanctionEntry { who: subject(host), until: None, note: None, name: None, reason: None }
}

fn admits(rules: &Rules<Folder>, host: u8, now: ClockReading) -> bool {
    let key = "0".repeat(32).parse().unwrap();
    rules.access(now).check(now.steady, key, ip(host).into()).is_ok()
}

fn start() -> ClockReading {
    ClockReading { wall: SystemTime::UNIX_EPOCH + 57 * YEAR, ..ClockReading::now() }
}

/// What the host last meant. A ban ends at so many seconds, or never.
#[derive(Default)]
struct HostIntent {
    bans: Vec<(u8, Option<u64>)>,
    allowed: BTreeSet<u8>,
    is_allow_only: bool,
}

impl HostIntent {
    fn keeps_out(&self, host: u8, seconds: u64) -> bool {
        self.bans.iter().any(|&(who, end)| who == host && end.is_none_or(|end| seconds < end))
            || self.is_allow_only && !self.allowed.contains(&host)
    }
}

/// A host, a disk and a clock that do anything, in an order that the seed gives.
struct AccessTrial {
    dice: Dice,
    folder: Folder,
    rules: Rules<Folder>,
    intent: HostIntent,
    began: ClockReading,
    seconds: u64,
    /// In years.
    clock_error: i32,
    has_clock_jumped: bool,
    /// A full disk can have lost something, as the host was told, so a restart would not be fair.
    is_all_on_disk: bool,
}

impl AccessTrial {
    fn roll(&mut self, count: u8) -> u8 {
        (self.dice.fraction() * f32::from(count)) as u8
    }

    fn now(&self) -> ClockReading {
        let (elapsed, error) = (Duration::from_secs(self.seconds), self.clock_error);
        let wall = self.began.wall + elapsed + YEAR * (error + 1) as u32 - YEAR;
        ClockReading { wall, steady: self.began.steady + elapsed }
    }

    fn command(&mut self, change: AccessChange) -> bool {
        let now = self.now();
        self.rules.change(change, now).is_ok()
    }

    fn reload(&mut self) -> bool {
        let now = self.now();
        let is_read = self.rules.reload(now).is_ok();
        self.is_all_on_disk |=
            is_read && self.rules.save().is_ok() && !self.folder.0.borrow().is_full;
        is_read
    }

    /// The host edits the file, or the last good text if that is gone or damaged, and reloads.
    fn edit(&mut self, change: AccessChange) {
        let text = change::apply(&self.rules.text, &[change]).unwrap();
        self.folder
            .put(&format!("# edited\n{}", if text.is_empty() { "format = 1" } else { &text }));
        assert!(self.reload());
    }

    fn act(&mut self, lets_clock_jump: bool) {
        let host = self.roll(HOSTS);
        self.is_all_on_disk &= !self.folder.0.borrow().is_full;
        match self.roll(15) {
            0 | 1 => {
                let length = [None, Some(5), Some(600)][usize::from(self.roll(3))];
                let (mut entry, now) = (ban(host), self.now());
                if let Some(length) = length {
                    self.rules.start_term(&mut entry, Duration::from_secs(length), now);
                }
                assert!(
                    self.command(AccessChange::Impose(SanctionKind::Ban, entry)),
                    "a ban always holds"
                );
                self.intent.bans.push((host, length.map(|length| self.seconds + length)));
            }
            2 | 3 if self.command(AccessChange::Lift(SanctionKind::Ban, subject(host))) => {
                self.intent.bans.retain(|it| it.0 != host);
            }
            4 if self.command(AccessChange::Allow(subject(host))) => {
                _ = self.intent.allowed.insert(host)
            }
            5 => {
                self.command(AccessChange::Disallow(subject(host)));
                self.intent.allowed.remove(&host);
            }
            6 if host < 2 && !self.intent.allowed.is_empty() => {
                assert!(self.command(AccessChange::AllowOnly(true)));
                self.intent.is_allow_only = true;
            }
            6 if self.command(AccessChange::AllowOnly(false)) => self.intent.is_allow_only = false,
            7 => {
                self.edit(AccessChange::Impose(SanctionKind::Ban, ban(host)));
                self.intent.bans.push((host, None));
            }
            8 if !self.rules.has_unsaved_changes() => {
                self.edit(AccessChange::Lift(SanctionKind::Ban, subject(host)));
                self.intent.bans.retain(|it| it.0 != host);
            }
            9 => _ = self.folder.0.borrow_mut().files.remove(FILE),
            10 => {
                let text = self.folder.text();
                let cut_short = &text[..text.rfind("192.").map_or(0, |at| at + 2)];
                self.folder.put(["", "\0\0\0\0", cut_short][usize::from(host % 3)]);
            }
            11 => {
                let mut disk = self.folder.0.borrow_mut();
                (disk.is_full, disk.is_file_fixed) = (host == 0, host == 1);
            }
            12 if lets_clock_jump => {
                (self.clock_error, self.has_clock_jumped) = (i32::from(host % 3) - 1, true);
            }
            13 if self.is_all_on_disk && self.clock_error == 0 => {
                // With a damaged file it does not start, and so admits nobody.
                if let Ok(rules) = Rules::open(self.folder.clone(), self.now()) {
                    self.rules = rules;
                }
            }
            14 => _ = self.reload(),
            _ => {}
        }
        self.seconds += [0, 1, 3, 200][usize::from(self.roll(4))];
    }
}

#[test]
fn nobody_gets_in_whom_the_host_last_meant_to_keep_out() {
    let mut verdicts = [0; 2];
    for seed in 0..200 {
        let (folder, began) = (Folder::default(), start());
        let mut trial = AccessTrial {
            dice: Dice::new(seed, 0, Default::default()),
            rules: Rules::open(folder.clone(), began).unwrap(),
            folder,
            intent: HostIntent::default(),
            began,
            seconds: 0,
            clock_error: 0,
            has_clock_jumped: false,
            is_all_on_disk: true,
        };
        for step in 0..80 {
            trial.act(seed % 2 == 0);
            for host in 0..HOSTS {
                let is_in = admits(&trial.rules, host, trial.now());
                let is_meant_in = !trial.intent.keeps_out(host, trial.seconds);
                // A wrong clock may make a timed ban longer.
                let is_excused = !is_in && trial.has_clock_jumped;
                assert!(
                    is_in == is_meant_in || is_excused,
                    "seed {seed}, step {step}, host {host}"
                );
                verdicts[usize::from(is_in)] += 1;
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 20_000), "{verdicts:?}");
}

#[test]
fn a_start_under_a_wrong_clock_erases_no_ban() {
    let (folder, now) = (Folder::default(), start());
    let mut rules = Rules::open(folder.clone(), now).unwrap();
    let mut entry = ban(1);
    rules.start_term(&mut entry, Duration::from_hours(1), now);
    rules.change(AccessChange::Impose(SanctionKind::Ban, entry), now).unwrap();

    let next_year = ClockReading { wall: now.wall + YEAR, ..now };
    let mut rules = Rules::open(folder, next_year).unwrap();
    rules.change(AccessChange::Impose(SanctionKind::Ban, ban(2)), next_year).unwrap();
    assert!(!admits(&rules, 1, now));
}

#[test]
fn a_file_of_format_1_opens_whole_and_a_change_keeps_its_comments() {
    let text = "# The den.\r\nformat = 1\r\nallow_only = false # for now\r\nallow = [\r\n    \"192.0.2.4/32\", # Ada\r\n]\r\n\r\n\
                # Twice.\r\n[[ban]]\r\nwho = \"192.0.2.1/32\"\r\nuntil = \"2999-01-01T00:00:00Z\"\r\nnote = \"Eve: spam\"\r\n";
    let (folder, now) = (Folder::holding(text), start());
    let mut rules = Rules::open(folder.clone(), now).unwrap();
    assert_eq!(rules.list().bans[0].player_name(), "Eve".parse().ok());
    for change in [AccessChange::Impose(SanctionKind::Ban, ban(2)), AccessChange::Allow(subject(5))]
    {
        assert!(rules.change(change, now).unwrap().is_none());
    }
    assert_eq!([1, 2, 3].map(|host| admits(&rules, host, now)), [false, false, true]);
    assert!(text.lines().all(|line| folder.text().contains(line)), "{}", folder.text());
}

#[test]
fn a_date_means_the_same_however_it_is_written() {
    let until = |date: &str| {
        let text = format!("[[ban]]\nwho = \"192.0.2.1\"\nuntil = {date}");
        AccessList::parse(&text, FILE.as_ref()).unwrap().bans[0].until
    };
    let forms =
        ["2030-01-31", "2030-01-31T00:00:00Z", "2030-01-31 02:00:00+02:00", "\"2030-01-31\""];
    assert_eq!(forms.map(until), [humantime::parse_rfc3339("2030-01-31T00:00:00Z").ok(); 4]);
}
