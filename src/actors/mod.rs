//! One file for each thread. Start with `dinosaur.rs`, then see how `wiring.rs` connects them.
//!
//! Every actor is the same loop: receive a message, pass it to a plain struct, and send the
//! results. Each `?` ends the loop when shutdown is requested.

mod audio;
mod background;
mod clock;
mod collision;
mod dinosaur;
mod director;
mod gamepad;
mod ghost;
mod lab;
mod lane;
mod render;
mod score;
mod storage;
mod wiring;

pub use director::DirectorConfig;
pub use storage::ToStorage;
pub use wiring::{IoResources, ToWindow, WINDOW_THREAD_NAME, WindowChannels, spawn_game_actors};
