//! A crate of its own, so that it can be linked under the name `parking_lot`.

pub use model_checker::facade::parking_lot::*;
