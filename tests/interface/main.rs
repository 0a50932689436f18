//! Tests of the user interface and its rendering, with no game threads and no window.

#[path = "../common/mod.rs"]
mod common;
mod contrast;
mod courses;
mod crashes;
mod fixture;
mod fuzz;
mod input_devices;
mod keys;
mod menus;
mod motion;
mod pacing;
mod pointer;
mod scaling;
mod screens;
