//! The user interface's state machine: pages, buttons and input. It maps events to effects and
//! performs no I/O.

mod click_filter;
mod course_code_input;
mod events;
mod held_inputs;
mod idle;
mod input;
mod key_repeat;
mod layout;
mod menus;
mod round_phase;
mod settings;
mod state;
mod volume_slider;

pub use events::{UiEffect, UiEvent};
use idle::IdleState;
pub use state::Ui;
