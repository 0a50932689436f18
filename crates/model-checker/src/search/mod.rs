//! The strategies that choose schedules. [`check()`] combines them into a verdict.

mod check;
mod exhaustive;
mod history;
mod random;
mod reduced;
mod simplify;

pub use check::{Budget, Counterexample, Report, Verdict, check, replay};
pub use exhaustive::{ExhaustiveSearch, FailingSchedule, Schedulable, SearchStatus, SearchSummary};
pub use reduced::{ReducedSearch, RunKind};
