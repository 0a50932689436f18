//! The choices that determine an execution, and their text form.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::clock::ThreadId;
use crate::executor::MAX_STEP_COUNT;

/// One decision of the scheduler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// The thread that performs its next operation.
    pub thread: ThreadId,
    /// Which of the operation's outcomes occurs, such as which store a load reads.
    pub alternative: u32,
}

/// The choices of an execution, in order.
///
/// Its text form is a comma-separated list of `THREAD[:ALTERNATIVE][xCOUNT]`.
///
/// ```
/// let schedule: model_checker::Schedule = "0x3,1:2".parse().unwrap();
/// assert_eq!((schedule.0.len(), schedule.to_string()), (4, "0x3,1:2".into()));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule(pub Vec<Choice>);

impl fmt::Display for Schedule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (index, run) in self.0.chunk_by(Choice::eq).enumerate() {
            let Choice { thread, alternative } = run[0];
            write!(formatter, "{}{thread}", if index > 0 { "," } else { "" })?;
            if alternative > 0 {
                write!(formatter, ":{alternative}")?;
            }
            if run.len() > 1 {
                write!(formatter, "x{}", run.len())?;
            }
        }
        Ok(())
    }
}

impl FromStr for Schedule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse_run = |run: &str| {
            let (choice, count) = run.split_once('x').unwrap_or((run, "1"));
            let (thread, alternative) = choice.split_once(':').unwrap_or((choice, "0"));
            let choice =
                Choice { thread: thread.parse().ok()?, alternative: alternative.parse().ok()? };
            Some((choice, count.parse::<usize>().ok()?))
        };
        let mut choices = Vec::new();
        for run in text.split(',').map(str::trim).filter(|run| !run.is_empty()) {
            let (choice, count) = parse_run(run)
                .ok_or_else(|| format!("got {run:?}, expected THREAD[:ALTERNATIVE][xCOUNT]"))?;
            if count > MAX_STEP_COUNT - choices.len() {
                return Err(format!("the schedule has more than {MAX_STEP_COUNT} steps"));
            }
            choices.extend(std::iter::repeat_n(choice, count));
        }
        Ok(Self(choices))
    }
}
