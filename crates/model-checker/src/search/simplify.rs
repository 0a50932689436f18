//! Turns a failing schedule into an equivalent one that is easier to read.
//!
//! It keeps only the steps that the failure depends on, and orders them with few context switches.
//! Where it can, it moves a stale load before the store that it missed, so a load that is still
//! stale afterwards needs weak memory.

use super::history::History;
use crate::executor::Execution;
use crate::failure::Failure;
use crate::model::ObjectId;
use crate::operation::{AccessKind, Footprint, Part};
use crate::schedule::{Choice, Schedule};

/// The ordering takes cubic time at worst, so a longer schedule is left as it is.
const MAX_SIMPLIFIED_STEP_COUNT: usize = 1_000;

/// A step's access to an atomic, with its key in the final coherence order.
#[derive(Clone, Copy)]
struct AtomicStep {
    atomic: ObjectId,
    coherence_key: usize,
    is_write: bool,
}

/// Returns the simplified form of `schedule`, which ends in `failure`.
pub(super) fn simplify_schedule(
    execution: &mut Execution,
    schedule: &Schedule,
    failure: &Failure,
) -> Option<Schedule> {
    let choices = (schedule.0.len() <= MAX_SIMPLIFIED_STEP_COUNT).then_some(&schedule.0)?;
    let history = record_history(execution, choices)?;
    let mut atomic_steps = vec![None; choices.len()];
    let model = execution.get_model();
    for event in &model.memory_events {
        let is_write = event.is_write;
        atomic_steps[event.step_index] = event
            .compute_coherence_key(&model)
            .map(|(atomic, coherence_key)| AtomicStep { atomic, coherence_key, is_write });
    }
    let is_overwritten_by = |index: usize, other: usize| {
        atomic_steps[index].zip(atomic_steps[other]).is_some_and(
            |(step, other): (AtomicStep, AtomicStep)| {
                other.is_write
                    && other.atomic == step.atomic
                    && other.coherence_key > step.coherence_key
            },
        )
    };

    let causes = &failure.cause_step_counts;
    let is_needed = |&index: &usize| {
        causes.is_empty()
            || causes.iter().any(|&count| {
                (1..=choices.len()).contains(&count) && history.depends_on(count - 1, index)
            })
    };
    let mut remaining: Vec<usize> = (0..choices.len()).filter(is_needed).collect();
    let mut order: Vec<usize> = Vec::new();
    while !remaining.is_empty() {
        let is_ready = |&&index: &&usize| {
            remaining
                .iter()
                .take_while(|&&other| other < index)
                .all(|&other| !history.depends_on(index, other))
        };
        let compute_cost = |&&index: &&usize| {
            let makes_stale_access = remaining.iter().any(|&other| is_overwritten_by(other, index));
            (
                makes_stale_access,
                order.last().is_some_and(|&last| choices[last].thread != choices[index].thread),
            )
        };
        let next_index = *remaining.iter().filter(is_ready).min_by_key(compute_cost)?;
        remaining.retain(|&index| index != next_index);
        order.push(next_index);
    }

    // An atomic's alternative counts the newer stores that it skips, which the new order changes.
    let renumber_choice = |(position, &index): (usize, &usize)| match atomic_steps[index] {
        None => choices[index],
        Some(_) => {
            let skipped_count =
                order[..position].iter().filter(|&&other| is_overwritten_by(index, other)).count();
            Choice {
                alternative: 2 * skipped_count as u32 + choices[index].alternative % 2,
                ..choices[index]
            }
        }
    };
    Some(Schedule(order.iter().enumerate().map(renumber_choice).collect()))
}

fn record_history(execution: &mut Execution, choices: &[Choice]) -> Option<History> {
    let (mut history, mut footprint) = (History::new(), Footprint::default());
    execution.restart();
    history.add_threads(0, execution.count_threads());
    for &choice in choices {
        execution.classify_choice(choice)?;
        execution.compute_footprint(choice, &mut footprint);
        let thread_count = execution.count_threads();
        execution.execute_choice(choice);
        if execution.count_threads() > thread_count {
            // Threads are numbered in spawn order, so that order has to stay.
            footprint.add_object(ObjectId(u32::MAX), Part::State, AccessKind::Write);
        }
        let clock = history.find_races(choice.thread, &footprint);
        history.add_step(choice.thread, &footprint, clock);
        history.add_threads(thread_count, execution.count_threads());
    }
    Some(history)
}
