//! End-to-end tests of the real binary.

mod admin;
mod agones;
mod config;
mod lifecycle;
mod logs;
#[cfg(target_os = "linux")]
mod manual;
mod metrics;
mod moderation;
#[cfg(target_os = "linux")]
mod namespace;
#[cfg(target_os = "linux")]
mod network;
mod relay;
mod reload;
mod replays;
mod resuming;
mod rooms;
mod starting;
mod support;
