//! The real server binary on loopback, and real clients to join it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Output, Stdio};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use hitstop_join::{DisconnectReason, resolve};
use hitstop_predict::{ClientConfig, ClientEvent, SimulationLevel, UdpClient};
use hitstop_protocol::{Controls, RoomMessage};
use serde_json::Value;
use tempfile::TempDir;

/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(40);

pub fn program() -> Command {
    isolate(Command::new(env!("CARGO_BIN_EXE_hitstop-server")))
}

/// Keeps this user's variables and config file from it.
pub fn isolate(mut command: Command) -> Command {
    command
        .env("HOME", env!("CARGO_TARGET_TMPDIR"))
        .env_remove("XDG_CONFIG_HOME")
        .env_remove("XDG_DATA_HOME");
    for (name, _) in
        std::env::vars().filter(|(it, _)| it.starts_with("HITSTOP_") || it == "RUST_LOG")
    {
        command.env_remove(name);
    }
    command.stdin(Stdio::null());
    command
}

/// The exit code, and standard output followed by standard error.
pub fn outcome(command: &mut Command) -> (i32, String) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    (status.code().unwrap(), String::from_utf8([stdout, stderr].concat()).unwrap())
}

#[track_caller]
pub fn eventually<T>(claim: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + TIMEOUT;
    loop {
        match check() {
            Some(found) => return found,
            None => assert!(Instant::now() < deadline, "never happened: {claim}"),
        }
        thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
pub fn wait_until(claim: &str, mut holds: impl FnMut() -> bool) {
    eventually(claim, || holds().then_some(()));
}

pub struct TestServer {
    pub process: Child,
    pub stdout: BufReader<ChildStdout>,
    pub address: String,
    pub invite: String,
    /// Holds `state/` and `log`.
    pub scratch: Arc<TempDir>,
}

impl TestServer {
    pub fn start(flags: &[&str]) -> TestServer {
        TestServer::start_in(Arc::new(tempfile::tempdir().unwrap()), |it| it.args(flags))
    }

    /// On loopback, unless `adjust` says otherwise.
    pub fn start_in(
        scratch: Arc<TempDir>,
        adjust: impl FnOnce(&mut Command) -> &mut Command,
    ) -> TestServer {
        let mut command = program();
        command.env("HITSTOP_BIND", "127.0.0.1:0").env("HITSTOP_SEED", "1");
        command.arg("--state-dir").arg(scratch.path().join("state"));
        command.stdout(Stdio::piped()).stderr(File::create(scratch.path().join("log")).unwrap());
        let mut process = adjust(&mut command).spawn().unwrap();
        let stdout = BufReader::new(process.stdout.take().unwrap());
        let mut server =
            TestServer { process, stdout, address: String::new(), invite: String::new(), scratch };
        server.address = server.line_after("listening on ");
        server.invite = server.line_after("invite ");
        server
    }

    /// The rest of the next line of standard output that starts so.
    pub fn line_after(&mut self, prefix: &str) -> String {
        let mut lines = (&mut self.stdout).lines().map(Result::unwrap);
        let found = lines.find_map(|line| Some(line.strip_prefix(prefix)?.to_owned()));
        found.unwrap_or_else(|| panic!("no line starts with {prefix:?}: {}", self.log()))
    }

    pub fn state_dir(&self) -> PathBuf {
        self.scratch.path().join("state")
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.scratch.path().join("log")).unwrap()
    }

    pub fn try_ctl(&self, words: &str) -> (i32, String) {
        outcome(&mut ctl(&self.state_dir(), words))
    }

    #[track_caller]
    pub fn ctl(&self, words: &str) -> String {
        let (code, answer) = self.try_ctl(words);
        assert_eq!(code, 0, "{words}: {answer}");
        answer
    }

    /// The answer to `status`, `players`, `rooms` or `bans`.
    pub fn ask(&self, question: &str) -> Value {
        serde_json::from_str(&self.ctl(&format!("{question} --json"))).unwrap()
    }

    pub fn guest(&self, name: &str) -> ClientConfig {
        ClientConfig::guest(
            resolve(&self.invite).unwrap(),
            name.parse().unwrap(),
            SimulationLevel::Confirmed(Default::default()),
        )
    }

    pub fn join(&self, name: &str) -> TestPlayer {
        TestPlayer::join(self.guest(name)).unwrap()
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: nix::sys::signal::Signal) {
        nix::sys::signal::kill(nix::unistd::Pid::from_raw(self.process.id() as i32), signal)
            .unwrap();
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("the server exits", || self.process.try_wait().unwrap()).code()
    }

    /// Kills it, and starts another on the same state folder.
    pub fn restart(self, flags: &[&str]) -> TestServer {
        let scratch = self.scratch.clone();
        drop(self);
        TestServer::start_in(scratch, |it| it.args(flags))
    }
}

impl Drop for TestServer {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub fn ctl(state_dir: &Path, words: &str) -> Command {
    let mut command = program();
    command.args(["ctl", "--state-dir"]).arg(state_dir).args(words.split(' '));
    command
}

/// A client that runs on a thread of its own, and leaves when dropped.
pub struct TestPlayer {
    pub link: Arc<Mutex<UdpClient>>,
    events: Arc<Mutex<Vec<ClientEvent>>>,
    _stay: Sender<()>,
}

impl TestPlayer {
    pub fn join(config: ClientConfig) -> Result<TestPlayer, DisconnectReason> {
        TestPlayer::play(UdpClient::dial(config).unwrap())
    }

    pub fn play(mut link: UdpClient) -> Result<TestPlayer, DisconnectReason> {
        link.wait_for_seat()?;
        let (_stay, left) = mpsc::channel();
        let player = TestPlayer { link: Arc::new(Mutex::new(link)), events: Arc::default(), _stay };
        let (link, events) = (player.link.clone(), player.events.clone());
        thread::spawn(move || {
            while left.recv_timeout(Duration::from_millis(15))
                == Err(mpsc::RecvTimeoutError::Timeout)
            {
                let mut link = link.lock().unwrap();
                link.frame(Instant::now(), Controls::default());
                link.client.pick(0);
                events.lock().unwrap().extend(std::iter::from_fn(|| link.client.poll_event()));
            }
        });
        Ok(player)
    }

    #[track_caller]
    pub fn wait_for<T>(&self, claim: &str, pick: impl Fn(&ClientEvent) -> Option<T>) -> T {
        eventually(claim, || self.events.lock().unwrap().iter().find_map(&pick))
    }

    #[track_caller]
    pub fn disconnection(&self) -> DisconnectReason {
        self.wait_for("a disconnection", |event| match event {
            ClientEvent::Disconnected(reason) => Some(reason.clone()),
            _ => None,
        })
    }

    #[track_caller]
    pub fn hears(&self, phrase: &str) {
        wait_until(phrase, || self.times_heard(phrase) > 0);
    }

    pub fn times_heard(&self, phrase: &str) -> usize {
        let has_it = |event: &&ClientEvent| match event {
            ClientEvent::Room(RoomMessage::Notice(line)) => line.as_str().contains(phrase),
            _ => false,
        };
        self.events.lock().unwrap().iter().filter(has_it).count()
    }

    /// Waits for so many more snapshots, which shows that the player's room is running.
    #[track_caller]
    pub fn plays_on(&self, snapshots: usize) {
        let is_snapshot = |event: &&ClientEvent| matches!(event, ClientEvent::Snapshot { .. });
        let count = || self.events.lock().unwrap().iter().filter(is_snapshot).count();
        let goal = count() + snapshots;
        wait_until("snapshots arrive", || count() >= goal);
    }
}
