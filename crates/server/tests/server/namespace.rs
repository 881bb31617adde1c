//! Network namespaces, so that no broadcast or open port ever touches the machine's network. They need
//! `unshare` and `ip`.

use std::io::{self, Write};
use std::process::Command;
use std::{env, thread};

const INSIDE: &str = "INSIDE_OWN_NAMESPACE";

/// Runs the calling test again in a new namespace. Returns true in that copy.
pub fn is_inside_own_namespace() -> bool {
    if env::var_os(INSIDE).is_some() {
        shell("ip link set lo up");
        return true;
    }
    let mut copy = Command::new("unshare");
    copy.args(["--map-root-user", "--net"]).arg(env::current_exe().unwrap()).env(INSIDE, "1");
    let output = copy.args(["--exact", thread::current().name().unwrap()]).output().unwrap();
    let report = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if report.starts_with("unshare: ") {
        assert!(env::var_os("CI").is_none(), "CI must allow network namespaces: {report}");
        // Straight to the terminal, since the test runner hides what a passing test prints.
        let _ = writeln!(
            io::stderr(),
            "SKIPPED, since this system allows no network namespace: {report}"
        );
    } else {
        assert!(report.contains("1 passed"), "{report}");
    }
    false
}

pub fn shell(script: &str) {
    assert!(Command::new("sh").args(["-ec", script]).status().unwrap().success(), "{script}");
}
