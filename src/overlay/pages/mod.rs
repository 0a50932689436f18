//! The panel's pages, and the layouts and computations that they use.

pub(super) mod channels;
mod core_occupancy;
pub(super) mod cores;
pub(super) mod frames;
pub(super) mod graph_layout;
pub(super) mod input_latency;
pub(super) mod lab_graph;
pub(super) mod late;
mod message_arrows;
pub(super) mod thread_graph;
pub(super) mod threads;
mod time_axis;
pub(super) mod timeline;
