//! The real binary, on a private X server, with real key and mouse events.
//!
//! These need Xvfb, PulseAudio and more, so they are ignored by default. `scripts/test` runs them.
#![cfg(target_os = "linux")]

mod accessibility;
#[path = "../common/mod.rs"]
mod common;
mod faults;
mod fixture;
mod gameplay;
mod ghosts;
mod homework;
mod input;
mod labs;
mod layouts;
mod panel_resize;
mod persistence;
mod processes;
mod screenshot;
mod shutdown;
mod sizes;
mod sound;
mod windows;
