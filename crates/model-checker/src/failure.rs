//! The ways in which an execution can fail.

use std::fmt;

/// The category of a [`Failure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    /// A panic or a failed assertion that no `join` or `catch_unwind` handled.
    Panic,
    /// Every unfinished thread is blocked.
    Deadlock,
    /// Threads keep running, but only in loops that nothing can end.
    Livelock,
    /// Two accesses to an `UnsafeCell` are unordered, and one of them writes.
    DataRace,
    /// The program called `process::exit`, or `main` returned an error.
    Exit,
    /// The same schedule led to different operations in two executions.
    Nondeterminism,
    /// The [`Invariant`](crate::Invariant) of a stepped program does not hold.
    Invariant,
    /// The program used a [`Feature`](crate::Feature) that its check forbids.
    Forbidden,
    /// The execution exceeded a limit of the checker. It shows no bug, and proves nothing.
    Limit,
}

impl FailureKind {
    /// Returns the name that reports use, such as `data-race`.
    pub fn get_name(self) -> &'static str {
        match self {
            Self::Panic => "panic",
            Self::Deadlock => "deadlock",
            Self::Livelock => "livelock",
            Self::DataRace => "data-race",
            Self::Exit => "exit",
            Self::Nondeterminism => "nondeterminism",
            Self::Invariant => "invariant",
            Self::Forbidden => "forbidden",
            Self::Limit => "limit",
        }
    }
}

/// Why an execution failed. It displays as its message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// Its category.
    pub kind: FailureKind,
    /// One sentence that names the threads, objects and source lines involved.
    pub message: String,
    /// The step counts at which its causes occurred. If it is empty, every step is a cause.
    pub(crate) cause_step_counts: Vec<usize>,
}

impl Failure {
    pub(crate) fn new(kind: FailureKind, message: String) -> Self {
        Self { kind, message, cause_step_counts: Vec::new() }
    }

    /// The step at `step_index` differs from that of an earlier execution with the same schedule.
    pub(crate) fn from_divergence(step_index: usize) -> Self {
        let message = format!(
            "the same schedule led to a different operation by step {}: the program depends on \
             the system time, a random number, an address or a file",
            step_index + 1
        );
        Self::new(FailureKind::Nondeterminism, message)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}
