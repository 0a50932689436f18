//! Runs the open lab. A step or a search can take any time, which the director must never wait for.

use runtime::{Address, Inbox, ShutdownError};

use crate::lab::harness::{LabConfig, LabManager};
use crate::messages::{LabCommand, LabSolved, LabView};

pub struct Actor {
    pub inbox: Inbox<LabCommand>,
    pub to_render: Address<Box<LabView>>,
    pub to_director: Address<LabSolved>,
}

impl Actor {
    /// Executes commands and sends views of the open lab, until shutdown.
    pub fn run_loop(mut self, config: LabConfig) -> Result<(), ShutdownError> {
        let mut manager = LabManager::new(config);
        loop {
            let command = self.inbox.recv_until(manager.get_poll_deadline())?;
            if let Some(solved) = command.and_then(|command| manager.execute_command(command)) {
                self.to_director.send(solved)?;
            }
            if let Some(view) = manager.poll_view() {
                self.to_render.send(Box::new(view))?;
            }
        }
    }
}
