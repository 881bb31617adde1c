//! Checkpoints and profiles through the crate's public interface.
//!
//! `tests/formats` has a file of each released format. Every later release must open them, so they are never
//! changed.

mod checkpoints;
mod files;
mod formats;
mod profile;
mod samples;
