//! Tests of the simulation, on one thread.

mod advice;
mod classic;
mod collision;
#[path = "../common/mod.rs"]
mod common;
mod course;
mod fairness;
mod journey;
mod jumping;
mod practice;
mod scoring;
