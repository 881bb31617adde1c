//! End-to-end tests of the real binary.

mod admin;
mod config;
mod lifecycle;
mod logs;
#[cfg(target_os = "linux")]
mod network;
mod rooms;
mod starting;
mod support;
