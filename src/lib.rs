//! A dinosaur runner built as actors. Start with `ARCHITECTURE.md`.
//!
//! A module may use only the modules listed after it. `audio`, `gamepad` and `storage` never use
//! each other.

mod cli;

mod window;

mod actors;

pub mod lab;

mod frame_renderer;

mod overlay;

mod render;

mod audio;

mod gamepad;

mod storage;

mod state;

mod messages;

mod model;

#[doc(hidden)]
pub mod internal;

pub use cli::main;

/// Runs the workbook's examples as doctests.
#[cfg(doctest)]
#[doc = include_str!("../docs/labs/first-lesson.md")]
#[doc = include_str!("../docs/labs/new-lab.md")]
struct Workbook;
