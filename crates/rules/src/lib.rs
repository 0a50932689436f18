//! The game's simulation, as plain structs with no threads, clocks or file I/O.
//!
//! All state is integers and tick counts, so a seed and an input sequence give the same run on
//! every platform. [`Engine::process_tick`] is one complete tick; the actors run the same steps, on
//! one thread each.

// `clippy.toml` bans the named types. This also catches a float whose type is inferred.
#![deny(clippy::float_arithmetic)]

mod autopilot;
mod biome;
mod checkpoint;
mod collider;
mod collision;
mod course;
mod course_code;
mod dinosaur;
mod engine;
mod geometry;
mod ghost;
mod input;
mod input_script;
mod journey;
mod jump;
mod lane;
mod lane_table;
mod mode;
mod obstacle;
mod pattern;
mod pattern_layout;
mod pose;
mod ranking;
mod review;
mod round;
mod round_spec;
mod scenery;
mod score;
mod sprite;
mod tick;

pub use autopilot::{Autopilot, Observation};
pub use biome::{BIOME_TICKS, Biome};
pub use checkpoint::Checkpoint;
pub use collider::{Collider, PositionedCollider};
pub use collision::{CollisionDetector, CollisionResult, Hit, PoseUpdate, find_first_hit};
pub use course::Course;
pub use course_code::{CourseCode, CourseOrigin, CourseRequest};
pub use dinosaur::Dinosaur;
pub use engine::Engine;
pub use geometry::{GROUND_Y, HEIGHT, Point, Rect, WIDTH};
pub use ghost::{GHOST_OFFSET_PX, Ghost, GhostSample};
pub use input::{Action, InputBuffer, KeyChange, KeyState, Keys};
pub use input_script::InputScript;
pub use journey::Journey;
pub use lane::Lane;
pub use lane_table::{ContactEffect, LaneConfig, LaneId};
pub use mode::Mode;
pub use obstacle::{Obstacle, RequiredAction, Shape, ShapeId};
pub use pattern::{PatternElement, TUTORIAL_ELEMENTS};
pub use pose::{AnimationFrame, Pose};
pub use ranking::{Assistance, GameSpeed, Ranking};
pub use review::{
    Advice, Change, CrashReview, Move, PathPoint, Recording, Replay, Rescue, review_crash,
};
pub use round::{InputAutomation, Round, RoundStatus};
pub use round_spec::RoundSpec;
pub use scenery::{BiomeBoundary, Scenery, Scroll};
pub use score::{EggStats, HighScores, Milestone, Score, ScoreTracker, TickReport};
pub use sprite::{Rgb, Span, Sprite};
pub use tick::{Cue, PerRound, RoundId, Tick, TickContext};
