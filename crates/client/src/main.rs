// No console window beside the game. Its output still reaches a pipe or a file.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use std::process::ExitCode;

fn main() -> ExitCode {
    hitstop::main()
}
