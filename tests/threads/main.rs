//! The real threads, and the invariants that ARCHITECTURE.md lists.

mod architecture;
#[path = "../common/mod.rs"]
mod common;
mod determinism;
mod fixture;
mod gamepad;
mod ghost;
mod labs;
mod late;
mod mailboxes;
#[cfg(target_os = "linux")]
mod os;
mod overlay;
mod pointer;
mod rewind;
mod ring;
#[path = "../../examples/ring.rs"]
#[expect(dead_code, reason = "its `main` is not called")]
mod ring_example;
mod shutdown;
mod tick_scheduler;
mod timings;
mod trace;
