//! Commands typed on standard input.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use clap::Parser;

use super::{Admin, AdminCommand};
use crate::dedicated::say;

const MAX_LINE_LENGTH: u64 = 4096;

/// Commands for the running server.
#[derive(Parser)]
#[command(multicall = true, help_template = "{subcommands}")]
struct ConsoleLine {
    #[command(subcommand)]
    command: AdminCommand,
}

/// Ends quietly at the end of input, as under a service manager.
pub fn read_console(admin: Arc<Admin>) {
    thread::spawn(move || {
        // In a shell's background a read would suspend the whole server. With this blocked, it fails.
        #[cfg(unix)]
        let _ = nix::sys::signal::SigSet::from(nix::sys::signal::SIGTTIN).thread_block();
        loop {
            let mut line = Vec::new();
            match io::stdin().lock().take(MAX_LINE_LENGTH).read_until(b'\n', &mut line) {
                Ok(length) if length as u64 == MAX_LINE_LENGTH => {
                    return say("that line is too long for a command, so the console is closed");
                }
                Ok(1..) => obey(&admin, &String::from_utf8_lossy(&line)),
                Err(_) if io::stdin().is_terminal() => thread::sleep(Duration::from_millis(500)),
                Ok(0) | Err(_) => return,
            }
        }
    });
}

fn obey(admin: &Admin, line: &str) {
    let words: Vec<&str> = line.split_whitespace().collect();
    if !words.is_empty() {
        say(&match ConsoleLine::try_parse_from(words) {
            Ok(ConsoleLine { command }) => {
                admin.run(&command).unwrap_or_else(|it| format!("error: {it:#}"))
            }
            Err(advice) => advice.to_string().trim_end().to_owned(),
        });
    }
}
