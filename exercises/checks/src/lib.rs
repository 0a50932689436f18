//! The checks of the exercises. Each is ordinary Rust, whose `mod work` is the solution.
//!
//! `cargo exercise` compiles one with a student's file and the model checker. This crate compiles
//! them all with the answers and the real libraries, for the linter and the editor.

pub mod actor;
pub mod barrier;
pub mod channel;
pub mod compare_exchange;
pub mod condvar;
pub mod counter;
pub mod gather;
pub mod lazy;
pub mod mutex;
pub mod one_shot;
pub mod publish;
pub mod ring_buffer;
pub mod rwlock;
pub mod scope;
pub mod select;
pub mod semaphore;
pub mod shutdown;
pub mod spawn;
pub mod spend;
pub mod spin_lock;
pub mod support;
pub mod thread_pool;
pub mod two_locks;
pub mod writer_first;
