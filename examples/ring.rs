//! The game's ring on bare crossbeam and `std::thread`, with no window, clock or telemetry.
//!
//! ```text
//! director ──ticks──► dinosaur ──┐ poses            collisions
//!    ▲        └─────► each lane ─┴───────► collision ─────────► score
//!    └────────────────────────── reports ─────────────────────────┘
//! ```
//!
//! A send fails only if its receiver has exited, and then `unwrap` ends the sender too. But if a
//! lane panics, collision blocks forever on its pose. That is why the game has a shutdown signal.
//!
//! `cargo run --example ring` prints the same digest as
//! `dino-run simulate --mode hard --seed 1 --autopilot --ticks 3000`.

use std::thread;

use crossbeam_channel::{Receiver, Sender, bounded};
use rules::{
    CollisionDetector, CollisionResult, Dinosaur, HighScores, InputAutomation, Lane, LaneId, Mode,
    PoseUpdate, Round, RoundSpec, RoundStatus, ScoreTracker, Tick, TickContext, TickReport,
};

fn run_dinosaur(inbox: Receiver<Tick>, to_collision: Sender<(TickContext, PoseUpdate)>) {
    let mut dinosaur = Dinosaur::default();
    // This blocks while the channel is empty, and ends once it is empty and disconnected.
    for tick in inbox {
        let (pose, _cue) = dinosaur.advance_tick(&tick);
        to_collision.send((tick.tick_context, PoseUpdate::Dinosaur(pose, None))).unwrap();
    }
}

fn run_lane(id: LaneId, inbox: Receiver<Tick>, to_collision: Sender<(TickContext, PoseUpdate)>) {
    let mut lane = Lane::default();
    for tick in inbox {
        let (obstacles, _cue) = lane.advance_tick(id, &tick);
        to_collision.send((tick.tick_context, PoseUpdate::Lane(id, obstacles))).unwrap();
    }
}

/// Poses arrive in any order. Detection waits for all of them, so the order has no effect.
fn run_collision(inbox: Receiver<(TickContext, PoseUpdate)>, to_score: Sender<CollisionResult>) {
    let mut detector = CollisionDetector::default();
    for (tick_context, pose_update) in inbox {
        if let Some(result) = detector.add_pose_update(tick_context, pose_update) {
            to_score.send(result).unwrap();
        }
    }
}

fn run_score(inbox: Receiver<CollisionResult>, to_director: Sender<TickReport>) {
    let mut tracker = ScoreTracker::default();
    for result in inbox {
        let (report, _cue) = tracker.score_tick(result, HighScores::default());
        to_director.send(report).unwrap();
    }
}

/// One tick is in flight at a time, so no send ever blocks.
///
/// Returning drops `to_movers`. The movers then exit and drop their senders, so collision exits,
/// and so on around the ring.
fn run_director(
    mut round: Round,
    inbox: Receiver<TickReport>,
    to_movers: Vec<Sender<Tick>>,
) -> TickReport {
    loop {
        let tick = round.create_next_tick();
        for mover in &to_movers {
            mover.send(tick.clone()).unwrap();
        }
        let report = inbox.recv().unwrap();
        if round.handle_report(&report) == RoundStatus::Finished {
            return report;
        }
    }
}

/// Plays `round` to its end, with the calling thread as the director, and returns its last report.
pub(crate) fn play_round(round: Round) -> TickReport {
    let (to_collision, collision_inbox) = bounded(1 + round.spec.mode.iter_lanes().count());
    let (to_score, score_inbox) = bounded(1);
    let (to_director, director_inbox) = bounded(1);

    // A scope joins its threads when it ends.
    thread::scope(|scope| {
        let mut to_movers = Vec::new();
        for id in round.spec.mode.iter_lanes() {
            let (to_lane, lane_inbox) = bounded(1);
            to_movers.push(to_lane);
            let to_collision = to_collision.clone();
            scope.spawn(move || run_lane(id, lane_inbox, to_collision));
        }
        let (to_dinosaur, dinosaur_inbox) = bounded(1);
        to_movers.push(to_dinosaur);
        // Moved, not cloned: a sender that stayed here would block collision forever.
        scope.spawn(move || run_dinosaur(dinosaur_inbox, to_collision));
        scope.spawn(|| run_collision(collision_inbox, to_score));
        scope.spawn(|| run_score(score_inbox, to_director));
        run_director(round, director_inbox, to_movers)
    })
}

fn main() {
    let automation =
        InputAutomation { last_tick: Some(3_000), ..InputAutomation::with_autopilot() };
    let last_report =
        play_round(Round::new(RoundSpec::from_mode_and_seed(Mode::Hard, 1), automation));
    println!("score {}, digest {:016x}", last_report.score.points, last_report.digest);
}
