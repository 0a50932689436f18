//! Finds the cheapest edit to the player's input that gets past the obstacle.

use super::edits::{Edit, list_edits};
use super::presses::{Press, collect_presses, compute_keys};
use super::survival::SurvivalSearch;
use super::{Advice, Change, CrashWindow, Move, PathPoint};
use crate::{Dinosaur, InputScript, Keys};

/// The time in which a player cannot react to the next obstacle.
const REACTION_MS: u64 = 250;
/// Added to an edit that needs another press within `REACTION_MS` of the obstacle. Such an edit
/// often only postpones the crash, as omitting a jump does under a roof with a stone.
const FOLLOW_UP_COST: u64 = 30;

/// A change of input that gets past the obstacle, and after which the run can go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rescue {
    /// The change.
    pub advice: Advice,
    /// The input of the whole run with that change. It goes on until the dinosaur is on the ground
    /// and needs no key for a reaction time, or for 150 ticks past the obstacle.
    pub keys: InputScript,
    /// The dinosaur on each tick, from the start of the replay until it lands past the obstacle.
    pub path: Vec<PathPoint>,
    /// The first tick on which the obstacle is entirely behind the dinosaur.
    pub pass_tick: u64,
}

/// Advice, and the input that it gives from the window's `replay_tick`. Any input that follows is
/// found by the [`SurvivalSearch`].
type Solution = (Advice, Vec<Keys>);

struct Search<'a> {
    crash_window: &'a mut CrashWindow,
    survival: SurvivalSearch,
    reaction_ticks: u64,
    /// From `replay_tick` to `crash_tick`.
    recorded_keys: Vec<Keys>,
}

/// Returns `None` if no edit and no sequence of the four moves, from the window's `replay_tick` on,
/// reaches its horizon. `recorded_script` is the input of the whole run.
pub(super) fn find_rescue(
    crash_window: &mut CrashWindow,
    recorded_script: &InputScript,
) -> Option<Rescue> {
    let ticks = crash_window.replay_tick..=crash_window.crash_tick;
    let recorded_keys = ticks.map(|tick| crash_window.get_recorded_tick(tick).keys).collect();
    let reaction_ticks = crash_window.get_mode().count_ticks(REACTION_MS);
    let mut search =
        Search { crash_window, reaction_ticks, survival: SurvivalSearch::default(), recorded_keys };
    let solution = search.find_cheapest_edit().or_else(|| search.find_sequence())?;
    Some(search.create_rescue(solution, recorded_script))
}

impl Search<'_> {
    fn find_cheapest_edit(&mut self) -> Option<Solution> {
        let CrashWindow { replay_tick, crash_tick, pass_tick, .. } = *self.crash_window;
        let presses = collect_presses(replay_tick..=crash_tick, &self.recorded_keys, pass_tick);
        let edits = list_edits(self.crash_window, &presses);
        let get_kind = |edit: &Edit| (edit.cost, edit.advice.change, edit.advice.subject);
        let mut best: Option<(u64, Solution)> = None;
        for group in edits.chunk_by(|left, right| get_kind(left) == get_kind(right)) {
            if best.as_ref().is_some_and(|&(cost, _)| cost <= group[0].cost) {
                break;
            }
            let mut solutions: Vec<_> =
                group.iter().filter_map(|edit| self.try_edit(edit, &presses)).collect();
            let Some(min_cost) = solutions.iter().map(|&(cost, _)| cost).min() else { continue };
            if best.as_ref().is_none_or(|&(cost, _)| min_cost < cost) {
                // Of the ticks on which a new press works, the middle one has the most margin.
                solutions.retain(|&(cost, _)| cost == min_cost);
                best = Some(solutions.swap_remove(solutions.len() / 2));
            }
        }
        best.map(|(_, solution)| solution)
    }

    /// Returns the total cost of `edit`, or `None` unless it is a solution.
    fn try_edit(&mut self, edit: &Edit, presses: &[Press]) -> Option<(u64, Solution)> {
        let CrashWindow { replay_tick, pass_tick, .. } = *self.crash_window;
        let keys = compute_keys(&edit.apply_to(presses), replay_tick..=pass_tick);
        let first_index = keys.iter().zip(&self.recorded_keys).position(|(new, old)| new != old)?;
        let first_tick = replay_tick + first_index as u64;
        let mut dinosaur = self.crash_window.get_recorded_tick(first_tick).dinosaur.clone();
        for (tick, &keys) in (first_tick..).zip(&keys[first_index..]) {
            self.crash_window.try_tick(tick, &mut dinosaur, keys)?;
        }
        self.survival.find_next_keys(self.crash_window, pass_tick + 1, &dinosaur, *keys.last()?)?;
        let idle_ticks =
            self.crash_window.count_idle_ticks(pass_tick + 1, dinosaur, self.reaction_ticks);
        let follow_up_cost = if idle_ticks < self.reaction_ticks { FOLLOW_UP_COST } else { 0 };
        Some((edit.cost + follow_up_cost, (edit.advice, keys)))
    }

    /// Keeps the player's input up to the last tick from which a sequence of moves survives.
    fn find_sequence(&mut self) -> Option<Solution> {
        let CrashWindow { replay_tick, crash_tick, .. } = *self.crash_window;
        (replay_tick..=crash_tick).rev().find_map(|tick| {
            let dinosaur = self.crash_window.get_recorded_tick(tick).dinosaur.clone();
            let previous_keys = self.crash_window.get_keys_before(tick);
            let keys =
                self.survival.find_next_keys(self.crash_window, tick, &dinosaur, previous_keys)?;
            let subject = if keys.duck.is_down() { Move::Duck } else { Move::Jump };
            let kept_keys = self.recorded_keys[..(tick - replay_tick) as usize].to_vec();
            Some((Advice { change: Change::StartSequence, subject, tick }, kept_keys))
        })
    }

    fn create_rescue(
        &mut self,
        (mut advice, keys): Solution,
        recorded_script: &InputScript,
    ) -> Rescue {
        let CrashWindow { replay_tick, pass_tick, last_tick, .. } = *self.crash_window;
        let (mut script, mut path) = (recorded_script.clone_before(replay_tick), Vec::new());
        let mut dinosaur = self.crash_window.get_recorded_tick(replay_tick).dinosaur.clone();
        let (mut previous_keys, mut planned_keys) =
            (self.crash_window.get_keys_before(replay_tick), keys.into_iter());
        let (mut tick, mut has_landed) = (replay_tick, false);
        while tick <= last_tick && !self.is_at_rest(tick, &dinosaur) {
            let keys = planned_keys
                .next()
                .or_else(|| {
                    self.survival.find_next_keys(self.crash_window, tick, &dinosaur, previous_keys)
                })
                .expect("a solution must reach the horizon");
            if (tick, advice.subject) == (advice.tick, Move::Duck) && dinosaur.jump.is_some() {
                advice.subject = Move::Dive;
            }
            let pose = self
                .crash_window
                .try_tick(tick, &mut dinosaur, keys)
                .expect("a solution has no hit");
            let tick_context = self.crash_window.get_recorded_tick(tick).tick_context;
            path.extend((!has_landed).then_some(PathPoint { tick_context, keys, pose }));
            has_landed |= tick >= pass_tick && dinosaur.jump.is_none();
            script.record_keys(tick, std::mem::replace(&mut previous_keys, keys), keys);
            tick += 1;
        }
        script.record_keys(tick, previous_keys, Keys::default());
        Rescue { advice, keys: script, path, pass_tick }
    }

    /// Whether `dinosaur` is past the obstacle, on the ground, and can still go on after a reaction
    /// time with no key.
    fn is_at_rest(&mut self, tick: u64, dinosaur: &Dinosaur) -> bool {
        let (next_tick, crash_window) = (tick + self.reaction_ticks, &mut *self.crash_window);
        (crash_window.pass_tick + 1..=crash_window.last_tick - self.reaction_ticks).contains(&tick)
            && dinosaur.jump.is_none()
            && !dinosaur.has_buffered_press(tick)
            && crash_window.count_idle_ticks(tick, dinosaur.clone(), self.reaction_ticks)
                == self.reaction_ticks
            && self
                .survival
                .find_next_keys(crash_window, next_tick, dinosaur, Keys::default())
                .is_some()
    }
}
