//! From the gamepads' events to plain inputs.
//!
//! ggez reads them through gilrs, which on Linux needs libudev's headers to build. So by default Linux
//! reads the kernel's devices itself.

#[cfg_attr(any(feature = "gamepad", not(target_os = "linux")), path = "gilrs.rs")]
#[cfg_attr(all(target_os = "linux", not(feature = "gamepad")), path = "evdev.rs")]
mod source;

pub use self::source::Gamepads;
