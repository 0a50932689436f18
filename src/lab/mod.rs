//! Concurrency bugs, each with its fix. `docs/labs.md` is the workbook that uses them.
//!
//! No lab forces its own failure. In a stepped lab, the user or an exhaustive search chooses the
//! schedule. A free-running lab depends on timing or hardware, so the OS schedules it.
//!
//! A lab is one file and one entry of [`LABS`]. [`harness`] runs them.
//!
//! A stepped lab is ordinary Rust. Its first import replaces three libraries with the model
//! checker's facades, all three so that nothing added to it later can escape the scheduler.

#![allow(unused_imports, reason = "a stepped lab imports every facade")]

mod backpressure;
mod barrier;
mod check_then_act;
mod deadlock;
mod drift;
mod ghost_pose;
mod hang_up;
pub mod harness;
mod livelock;
mod lock_order;
mod lost_update;
mod lost_wakeup;
mod pool;
mod reorder;
mod stale;
mod store_buffer;
mod torn;

/// Every lab, in the order of the workbook.
pub static LABS: &[&harness::Lab] = &[
    &lost_update::LAB,
    &torn::LAB,
    &check_then_act::LAB,
    &lock_order::LAB,
    &livelock::LAB,
    &lost_wakeup::LAB,
    &barrier::LAB,
    &deadlock::LAB,
    &hang_up::LAB,
    &stale::LAB,
    &backpressure::LAB,
    &drift::LAB,
    &ghost_pose::LAB,
    &store_buffer::LAB,
    &reorder::LAB,
    &pool::LAB,
];
