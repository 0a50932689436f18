//! The dinosaur's response to the keys.

use super::jump::Jump;
use super::{AnimationFrame, Cue, Keys, Mode, Pose, Tick, TickContext};

/// Except in Classic, a press up to this long before landing starts the next jump.
const JUMP_BUFFER_TICKS: u64 = 15;

/// The dinosaur's state between ticks. The default is its state at the start of a round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dinosaur {
    /// The jump in progress, or `None` on the ground.
    pub jump: Option<Jump>,
    /// A buffered jump press is valid up to and including this tick.
    press_expiry_tick: u64,
    landing_tick: Option<u64>,
}

impl Dinosaur {
    /// Applies `tick.keys` and moves by one tick. Returns the new pose, and a cue on take-off or,
    /// except in Classic, on landing.
    pub fn advance_tick(&mut self, tick: &Tick) -> (Pose, Option<Cue>) {
        if let Some(checkpoint) = &tick.checkpoint {
            self.clone_from(&checkpoint.dinosaur);
        }
        let Tick { tick_context, mut keys, .. } = *tick;
        let is_classic = tick_context.mode == Mode::Classic;
        if is_classic {
            keys.duck = Default::default();
        }

        if let Some(jump) = &mut self.jump
            && keys.duck.is_just_pressed()
        {
            jump.start_dive(tick_context.mode);
            self.press_expiry_tick = 0;
        }
        if keys.jump.is_just_pressed() {
            self.press_expiry_tick =
                tick_context.tick + if is_classic { 0 } else { JUMP_BUFFER_TICKS };
        }

        // A new jump press takes priority over a duck. A held jump key does not.
        let is_jump_requested = self.has_buffered_press(tick_context.tick)
            || (keys.jump.is_down() && !keys.duck.is_down());
        let mut cue = None;
        if self.jump.is_none() && is_jump_requested {
            self.jump = Some(Jump::from_mode(tick_context.mode));
            self.press_expiry_tick = 0;
            cue = Some(Cue::Jump);
        }

        if let Some(jump) = self.jump {
            self.jump = jump.advance_tick(keys, tick_context);
            if self.jump.is_none() {
                self.landing_tick = Some(tick_context.tick);
                // Classic has only one cue per jump.
                cue = (!is_classic).then_some(Cue::Land);
            }
        }
        (self.compute_pose(tick_context, keys), cue)
    }

    pub(super) fn has_buffered_press(&self, tick: u64) -> bool {
        tick <= self.press_expiry_tick
    }

    fn compute_pose(&self, tick_context: TickContext, keys: Keys) -> Pose {
        let frame = match self.jump {
            _ if tick_context.mode == Mode::Classic => AnimationFrame::get_run_frame(tick_context),
            Some(jump) if jump.compute_rise_px() > 0 => AnimationFrame::Rise,
            Some(_) => AnimationFrame::Fall,
            None if keys.duck.is_down() => AnimationFrame::get_duck_frame(tick_context),
            None => AnimationFrame::get_run_frame(tick_context),
        };
        let (height, next_height_delta) =
            self.jump.map_or((0, 0), |jump| (jump.get_height_px(), jump.compute_rise_px()));
        Pose { frame, height, next_height_delta, landing_tick: self.landing_tick }
    }
}
