//! Reads the gamepads. It has its own thread because gilrs blocks in the OS, not on a channel.

use std::convert::Infallible;

use runtime::{Address, Inbox, ShutdownError};

use crate::gamepad::{GamepadEvents, GamepadTranslator};
use crate::messages::{Input, Timestamped};

pub struct Actor {
    /// Has no channels. It provides only the shutdown signal.
    pub inbox: Inbox<Infallible>,
    /// The channel that the window also sends on, so the director handles both alike.
    pub to_director: Address<Timestamped<Input>>,
}

impl Actor {
    /// Translates `events` into input. It detects shutdown only when the next event arrives.
    pub fn run_loop(mut self, mut events: GamepadEvents) -> Result<(), ShutdownError> {
        let mut translator = GamepadTranslator::default();
        loop {
            let (gamepad_id, event) = self.inbox.recv_from(&mut events)?;
            for input in translator.translate_event(gamepad_id, event) {
                self.to_director.send(Timestamped::now(input))?;
            }
        }
    }
}
