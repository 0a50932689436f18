//! The state that each actor sends to render.

use rules::{Hit, LaneId, Obstacle, Pose, Scenery, Score, TickContext};

use super::TimerEvent;

/// One actor's part of the scene, as of one tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View<T> {
    /// The tick that produced `state`.
    pub tick_context: TickContext,
    /// A copy of the actor's state, owned by the receiver.
    pub state: T,
}

/// The message type of render's view inbox, with a variant for each kind of sender.
#[derive(Clone, Debug)]
pub enum AnyView {
    /// From the director: when the tick was due, for extrapolating frames between ticks.
    Timer(View<TimerEvent>),
    /// The pose that was also sent to collision.
    Dinosaur(View<Pose>),
    /// `None` once the ghost's run has ended.
    Ghost(View<Option<Pose>>),
    /// All the obstacles of one lane.
    Lane(LaneId, View<Vec<Obstacle>>),
    /// From the background thread.
    Scenery(View<Scenery>),
    /// The score, and the tick's hit, if any.
    Score(View<(Score, Option<Hit>)>),
}
