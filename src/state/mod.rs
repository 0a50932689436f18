//! The director's state, as a pure state machine. It uses no thread, file or clock.

mod config;
mod events;
mod game_state;
mod round_manager;
mod tick_scheduler;
pub(crate) mod ui;

pub use config::{InitialPage, StartupConfig};
pub(crate) use events::{Effect, StateEvent};
pub(crate) use game_state::GameState;
pub use round_manager::{RoundManager, RoundRequest};
pub use tick_scheduler::{TickMode, TickScheduler};
