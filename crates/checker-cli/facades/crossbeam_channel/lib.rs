//! A crate of its own, so that it can be linked under the name `crossbeam_channel`.

pub use model_checker::facade::crossbeam_channel::*;
