//! From a view to pixels.
//!
//! | Module | Job |
//! |---|---|
//! | `renderer` | Preparing each frame and submitting it, in as much detail as the machine allows |
//! | `gpu` | The shaders that draw a frame |
//! | `frame` | A frame as a display list, made without a device |
//! | `hud`, `world` | One file for each thing drawn |

pub mod frame;
mod gpu;
pub mod hud;
pub mod renderer;
pub mod world;
