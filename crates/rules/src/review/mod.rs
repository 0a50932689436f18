//! What follows a crash: advice, a replay of the last seconds, and a point to rewind to.
//!
//! All three come from simulating the run's [`Recording`] again.

mod advice;
mod crash_window;
mod edits;
mod presses;
mod replay;
mod search;
mod survival;

pub use advice::{Advice, Change, Move};
use crash_window::CrashWindow;
pub use replay::{PathPoint, Replay};
pub use search::Rescue;

use super::{Engine, InputAutomation, InputScript, RoundSpec};

/// The replay starts this long before the crash. Advice changes no earlier input.
const REPLAY_MS: u64 = 2_000;
/// A rewind goes back at least and at most this far, and as near to `PREFERRED_REWIND_MS` as it
/// can.
const MIN_REWIND_MS: u64 = 2_500;
const MAX_REWIND_MS: u64 = 6_000;
const PREFERRED_REWIND_MS: u64 = 3_000;
/// After a rewind, no key should be needed for this long.
const REWIND_IDLE_MS: u64 = 1_000;

/// Everything that determines a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    /// The course, and the biome that the run started in.
    pub spec: RoundSpec,
    /// The input of every tick, from all sources, including the ticks before any rewind.
    pub keys: InputScript,
    /// The run's last tick.
    pub last_tick: u64,
}

/// The result of [`review_crash`].
#[derive(Clone, Debug)]
pub struct CrashReview {
    /// The end of the run, and the advice.
    pub replay: Replay,
    /// The run as it was a few seconds before the crash. See [`Engine::into_rewound_round`].
    pub rewind_point: Engine,
}

/// Reviews the crash that ends `recording`. Returns `None` if its last tick has no hit. The time
/// is that of simulating the run once, plus a few milliseconds.
///
/// ```
/// use rules::{Change, Engine, InputAutomation, Mode, RoundSpec, review_crash};
///
/// let spec = RoundSpec::from_mode_and_seed(Mode::Classic, 2);
/// let create_engine = |script| Engine::new(spec, InputAutomation { script, ..Default::default() });
///
/// // This cactus needs a jump by tick 159.
/// let mut engine = create_engine("162+jump,163-jump".parse().unwrap());
/// let crash_tick = engine.run_to_end().collision_result.tick_context.tick;
///
/// let review = review_crash(&engine.round.create_recording().unwrap()).unwrap();
/// let rescue = review.replay.rescue.unwrap();
/// assert_eq!(rescue.advice.change, Change::Shift(-3));
/// assert_eq!(rescue.keys.to_string(), "159+jump,160-jump");
/// assert!(create_engine(rescue.keys).run_to_end().collision_result.tick_context.tick > crash_tick);
/// ```
pub fn review_crash(recording: &Recording) -> Option<CrashReview> {
    let &Recording { spec, last_tick: crash_tick, .. } = recording;
    let automation = InputAutomation { script: recording.keys.clone(), ..Default::default() };
    let mut engine = Engine::new(spec, automation);
    engine.advance_to(crash_tick.saturating_sub(spec.mode.count_ticks(MAX_REWIND_MS)));

    let mut crash_window = CrashWindow::from_engine(engine.clone(), crash_tick)?;
    let rescue = search::find_rescue(&mut crash_window, &recording.keys);
    engine.advance_to(select_rewind_tick(&mut crash_window));
    Some(CrashReview { replay: Replay::from_window(&crash_window, rescue), rewind_point: engine })
}

/// Returns the tick after which to resume: with the dinosaur on the ground, and the longest time
/// before it needs a key. Returns 0 if the run is shorter than a rewind.
fn select_rewind_tick(crash_window: &mut CrashWindow) -> u64 {
    let (mode, crash_tick) = (crash_window.get_mode(), crash_window.crash_tick);
    let get_tick_before_crash = |ms| crash_tick.saturating_sub(mode.count_ticks(ms));
    let next_ticks = crash_window.first_tick..=get_tick_before_crash(MIN_REWIND_MS);
    let next_tick = next_ticks.rev().step_by(5).max_by_key(|&tick| {
        let dinosaur = crash_window.get_recorded_tick(tick).dinosaur.clone();
        (
            dinosaur.jump.is_none() && !dinosaur.has_buffered_press(tick),
            crash_window.count_idle_ticks(tick, dinosaur, mode.count_ticks(REWIND_IDLE_MS)),
            std::cmp::Reverse(tick.abs_diff(get_tick_before_crash(PREFERRED_REWIND_MS))),
        )
    });
    next_tick.map_or(0, |tick| tick - 1)
}
