//! A stale message: `spawner` creates a cactus for the current round while that round ends.

use model_checker::facade::{crossbeam_channel, parking_lot, std};

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;

use crossbeam_channel::{Receiver, Sender, bounded};
use model_checker::{Named, Peek};
use rules::Rect;

use super::harness::{
    BROKEN_AND_FIXED, Lab, LabEntryPoints, LabInfo, LabObserver, LabScene, spawn_named,
};

#[derive(Clone, Copy, Debug)]
struct Cactus {
    round: u64,
}

type Round = AtomicU64;
type Rx = Receiver<Cactus>;

fn spawner(round: &Round, spawns: Sender<Cactus>) {
    let round = round.load(SeqCst);
    let _ = spawns.send(Cactus { round });
}

mod broken {
    use super::*;

    /// Restarts, and returns the first cactus of round 2 without checking its `round`.
    pub(crate) fn game(round: &Round, spawns: Rx) -> Option<Cactus> {
        // Restart: drain the channel, and start round 2.
        while spawns.try_recv().is_ok() {}
        round.store(2, SeqCst);
        // The first tick of round 2.
        let cactus = spawns.try_recv().ok()?;
        Some(cactus)
    }
}

mod fixed {
    use super::*;

    /// Restarts, and returns the first cactus of round 2, or `None` if it is absent or stale.
    pub(crate) fn game(round: &Round, spawns: Rx) -> Option<Cactus> {
        // Restart: drain the channel, and start round 2.
        while spawns.try_recv().is_ok() {}
        round.store(2, SeqCst);
        // The first tick of round 2.
        let cactus = spawns.try_recv().ok()?;
        (cactus.round == 2).then_some(cactus)
    }
}

pub(crate) static LAB: Lab = Lab {
    info: LabInfo {
        name: "stale",
        description: ("A message is in flight during a restart.", "重新开始时，一条消息尚未送达。"),
        goal: (
            "Kill the dinosaur in round 2 with a cactus from round 1.",
            "用第 1 局的仙人掌撞死第 2 局的恐龙。",
        ),
        columns: &["game", "spawner"],
        variants: BROKEN_AND_FIXED,
    },
    source: include_str!("stale.rs"),
    entry_points: LabEntryPoints::Stepped([
        || set_up_lab(broken::game),
        || set_up_lab(fixed::game),
    ]),
};

fn set_up_lab(game: fn(&Round, Rx) -> Option<Cactus>) -> LabObserver {
    let round = Arc::new(AtomicU64::new(1).with_name("round"));
    let (to_game, spawns) = bounded(1).with_name("spawns");
    let [game_round, spawner_round] = [(); 2].map(|()| round.clone());
    let game_thread = Arc::new(spawn_named("game", move || game(&game_round, spawns)));
    spawn_named("spawner", move || spawner(&spawner_round, to_game));
    let checked_thread = game_thread.clone();
    LabObserver {
        check: Box::new(move |_| match checked_thread.peek().flatten() {
            Some(Cactus { round: 1 }) => Err("cactus.round is 1, expected 2".into()),
            _ => Ok(()),
        }),
        create_scene: Box::new(move |has_failed| {
            let area = Rect::new(44, 200, 66, 60);
            let x = game_thread.peek().flatten().map(|_| if has_failed { 74 } else { 340 });
            (LabScene::from_dinosaur_height(0).with_cactus(x).with_hit(has_failed))
                .annotate_if(true, area, ("Round 1", "第 1 局"))
                .annotate_if(round.peek() == 2, area, ("Round 2", "第 2 局"))
                .annotate_if(
                    has_failed,
                    area,
                    ("A stale cactus from round 1", "第 1 局的过期仙人掌"),
                )
        }),
    }
}
