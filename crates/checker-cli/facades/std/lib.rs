//! A crate of its own, so that it can be linked under the name `std`.

pub use model_checker::facade::std::*;
