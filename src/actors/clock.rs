//! The only thread that keeps game time. It sends a timer event once per period, unless stopped.

use std::time::Instant;

use runtime::{Address, Inbox, Interval, ShutdownError};

use crate::messages::{TimerEvent, TimerInterval};

pub(crate) struct Actor {
    pub inbox: Inbox<TimerInterval>,
    pub to_director: Address<TimerEvent>,
}

impl Actor {
    /// Runs until shutdown. Each `Periodic` message causes an immediate timer event.
    pub(crate) fn run_loop(mut self) -> Result<(), ShutdownError> {
        let mut timer: Option<Interval> = None;
        loop {
            // A stopped timer has no deadline, so this thread never wakes in a paused game.
            match self.inbox.recv_until(timer.map(|timer| timer.next_deadline))? {
                Some(TimerInterval::Periodic(period)) => {
                    timer = Some(Interval::from_period(period))
                }
                Some(TimerInterval::Stopped) => timer = None,
                None => {
                    let timer = timer.as_mut().expect("only a running timer has a deadline");
                    let deadline = timer.advance_deadline(Instant::now());
                    self.to_director.send(TimerEvent { deadline, period: timer.period })?;
                }
            }
        }
    }
}
