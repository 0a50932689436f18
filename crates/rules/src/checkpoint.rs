//! The state from which a round starts in the middle of its course.

use super::{Dinosaur, Lane, LaneId, ScoreTracker};

/// The state of the dinosaur, the lanes and the score between two ticks. The default is their state
/// before tick 1.
///
/// The first tick of a practice or rewound round carries one round the ring, and each of those
/// structs replaces itself with its own part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    pub(super) dinosaur: Dinosaur,
    /// Indexed by [`LaneId::get_index`].
    pub(super) lanes: Vec<Lane>,
    pub(super) score_tracker: ScoreTracker,
}

impl Default for Checkpoint {
    fn default() -> Self {
        let (dinosaur, score_tracker) = Default::default();
        Self { dinosaur, lanes: vec![Lane::default(); LaneId::get_count()], score_tracker }
    }
}
