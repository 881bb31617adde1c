//! The commands of `docs/hosting.md`, run in order. Those that need the internet or root are acted out.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::{Child, Command};

use hitstop_join::{DisconnectReason, resolve};
use hitstop_predict::{ClientConfig, SimulationLevel};
use tempfile::TempDir;

use crate::namespace::is_inside_own_namespace;
use crate::support::{TestPlayer, eventually, isolate, outcome};

const PAGE: &str = include_str!("../../../../docs/hosting.md");
const PASSWORD: &str = "swordfish";

/// The lines of its shell blocks without their comments, and what is typed in its console blocks.
fn commands() -> Vec<&'static str> {
    let blocks = PAGE.split("```").skip(1).step_by(2);
    let in_block = |block: &'static str| {
        let mut lines = block.lines().map(|line| line.split("  #").next().unwrap().trim());
        let language = lines.next().unwrap();
        lines.filter_map(move |line| match language {
            "sh" => Some(line).filter(|line| !line.is_empty()),
            "console" => line.strip_prefix("$ "),
            _ => None,
        })
    };
    blocks.flat_map(in_block).collect()
}

struct Machine {
    home: TempDir,
    server: Option<Child>,
    starts: usize,
}

impl Machine {
    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    fn shell(&self, line: &str) -> Command {
        let mut shell = isolate(Command::new("sh"));
        shell.args(["-ec", line]).env("HOME", self.home.path());
        shell.env("PATH", format!("{}:/usr/bin:/bin", self.path(".cargo/bin").display()));
        shell
    }

    #[track_caller]
    fn run(&self, line: &str) -> String {
        let (code, output) = outcome(&mut self.shell(line));
        assert_eq!(code, 0, "{line}: {output}");
        output.trim().to_owned()
    }

    /// Waits for the one before it to exit.
    fn start(&mut self, mut command: Command) {
        self.server.take().into_iter().for_each(|mut old| assert!(old.wait().unwrap().success()));
        let log = File::create(self.path("log")).unwrap();
        self.server = Some(command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap());
        self.starts += 1;
        let is_up = || outcome(&mut self.shell("hitstop-server ctl health")).0 == 0;
        eventually("the server starts", || is_up().then_some(()));
    }

    /// A line of the unit, with none of the user's variables, as systemd would run it.
    fn unit_command(&self, key: &str) -> Command {
        let unit = fs::read_to_string(self.path("unit")).unwrap();
        let line = unit.lines().find_map(|line| line.strip_prefix(key)).unwrap();
        let mut command = self.shell(&format!("exec {}", line.trim_start_matches('-')));
        command.env_clear().env("PATH", "/usr/bin:/bin").current_dir("/");
        command
    }

    fn follow(&mut self, line: &str) {
        let installed = self.path(".cargo/bin/hitstop-server");
        match line.split(' ').take(3).collect::<Vec<_>>()[..] {
            ["sudo", "apt", ..] | ["curl", ..] => {}
            ["cargo", "install", ..] => {
                fs::create_dir_all(self.path(".cargo/bin")).unwrap();
                symlink(env!("CARGO_BIN_EXE_hitstop-server"), self.path("new")).unwrap();
                fs::rename(self.path("new"), installed).unwrap();
            }
            ["nano", ..] => {
                let file = self.run(&line.replacen("nano", "echo", 1));
                let text =
                    format!("password = \"{PASSWORD}\"\n{}", fs::read_to_string(&file).unwrap());
                fs::write(file, text).unwrap();
            }
            ["hitstop-server"] => self.start(self.shell("exec hitstop-server")),
            ["hitstop-server", ..] => {
                let (to_unit, _) = line.split_once("sudo tee").unwrap_or((line, ""));
                self.run(&to_unit.replace('|', "> ~/unit"));
            }
            ["sudo", "systemctl", "enable"] => self.start(self.unit_command("ExecStart=")),
            ["sudo", "systemctl", "restart"] => {
                assert_eq!(outcome(&mut self.unit_command("ExecReload=")).0, 0);
                assert_eq!(outcome(&mut self.unit_command("ExecStop=")).0, 0);
                self.start(self.unit_command("ExecStart="));
            }
            _ => panic!("this test does not know how to follow {line:?}"),
        }
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.server.iter_mut().for_each(|server| drop(server.kill()));
    }
}

#[test]
fn a_host_who_follows_the_page_keeps_key_password_bans_and_invites() {
    if !is_inside_own_namespace() {
        return;
    }
    let mut machine = Machine { home: tempfile::tempdir().unwrap(), server: None, starts: 0 };
    let mut guests = None;
    for line in commands() {
        let starts = machine.starts;
        machine.follow(line);
        if machine.starts == starts {
            continue;
        }
        let [ada, eve]: &[ClientConfig; 2] = guests.get_or_insert_with(|| {
            let destination = resolve(&machine.run("hitstop-server ctl invite")).unwrap();
            let guests = ["Ada", "Eve"].map(|name| ClientConfig {
                password: Some(PASSWORD.into()),
                ..ClientConfig::guest(
                    destination.clone(),
                    name.parse().unwrap(),
                    SimulationLevel::Confirmed(Default::default()),
                )
            });
            machine.run(&format!(
                "hitstop-server ctl ban {}",
                guests[1].keypair.public().fingerprint()
            ));
            guests
        });
        let refusal = |config: ClientConfig| TestPlayer::join(config).err();
        assert_eq!(refusal(ada.clone()), None, "after {line}");
        assert!(
            matches!(refusal(eve.clone()), Some(DisconnectReason::Banned { .. })),
            "after {line}"
        );
        let stranger = ClientConfig { password: None, ..ada.clone() };
        assert_eq!(refusal(stranger), Some(DisconnectReason::PasswordRequired), "after {line}");
    }
    assert_eq!(machine.starts, 3, "by hand, by systemd, and after the upgrade");
}
