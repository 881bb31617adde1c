//! End-to-end tests of the real binary.

mod admin;
mod agones;
mod config;
mod lifecycle;
mod logs;
mod metrics;
#[cfg(target_os = "linux")]
mod network;
mod replays;
mod rooms;
mod starting;
mod support;
