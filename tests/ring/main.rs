//! The result of a tick is the same under every schedule. Jitter injection only samples schedules.
//!
//! This compiles the game's unchanged source against a runtime whose threads and channels are the
//! model checker's. One fixed schedule runs up to the last tick, and the search explores every
//! order of that tick's channel operations.

#![allow(dead_code, unused_imports, unreachable_pub, reason = "it uses only the ring's modules")]

extern crate checked_runtime as runtime;

#[path = "../../src/actors/mod.rs"]
mod actors;
#[path = "../../src/audio/mod.rs"]
mod audio;
#[path = "../../src/cli/mod.rs"]
mod cli;
#[path = "../../src/frame_renderer.rs"]
mod frame_renderer;
#[path = "../../src/gamepad/mod.rs"]
mod gamepad;
#[path = "../../src/lab/mod.rs"]
mod lab;
#[path = "../../src/messages/mod.rs"]
mod messages;
#[path = "../../src/model/mod.rs"]
mod model;
#[path = "../../src/overlay/mod.rs"]
mod overlay;
#[path = "../../src/render/mod.rs"]
mod render;
#[path = "../../src/state/mod.rs"]
mod state;
#[path = "../../src/storage/mod.rs"]
mod storage;
#[path = "../../src/window/mod.rs"]
mod window;

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::sync::Arc;

use model_checker::{ReducedSearch, RunKind, disable_timeouts};
use rules::{Engine, InputAutomation, Mode, RoundSpec, TickReport};
use runtime::Runtime;
use runtime::telemetry::{ChannelStats, Registry, RuntimeConfig};

use crate::actors::{ToStorage, spawn_game_actors};
use crate::messages::{Input, InputSource, Timestamped};
use crate::model::{Bindings, KeyName};
use crate::state::TickMode;

const SEED: u64 = 2;
const NO_OP_INPUT: Input = Input::Release(InputSource::LeftButton);

fn run_engine(mode: Mode, script: &str, last_tick: Option<u64>) -> TickReport {
    let automation =
        InputAutomation { script: script.parse().unwrap(), last_tick, ..Default::default() };
    Engine::new(RoundSpec::from_mode_and_seed(mode, SEED), automation).run_to_end()
}

/// Asserts that every schedule of the last tick produces `expected`. The director receives the
/// first of `inputs` on the turn that starts the round, and the rest during tick 1.
fn check_all_schedules_of_last_tick(inputs: Vec<Input>, expected: TickReport) {
    let (mode, last_tick) =
        (expected.collision_result.tick_context.mode, expected.collision_result.tick_context.tick);
    let tick_channel = Rc::new(RefCell::<Option<Arc<ChannelStats>>>::default());
    let program_tick_channel = tick_channel.clone();
    let mut search = ReducedSearch::new(Rc::new(move || {
        // The director's only timeout hides the hints, seconds later.
        disable_timeouts();
        // Dropping it would add the shutdown of every thread to the search.
        let mut runtime = ManuallyDrop::new(Runtime::new(RuntimeConfig::default()));
        let automation = InputAutomation { last_tick: Some(last_tick), ..Default::default() };
        let mut io_actors = spawn_game_actors(
            &mut runtime,
            cli::create_round_config(mode, SEED, automation, TickMode::Unthrottled),
        );
        program_tick_channel.replace(
            runtime.registry.get_channels().into_iter().find(|channel| channel.owner == "dinosaur"),
        );
        // Leaking the registry would leak every channel, on each execution.
        let _registry =
            std::mem::replace(&mut runtime.registry, Registry::new(Default::default()).into());
        inputs
            .iter()
            .for_each(|&input| io_actors.window.input.post_message(Timestamped::now(input)));
        loop {
            if let Ok(ToStorage::SaveRun(run)) = io_actors.storage.inbox.recv() {
                return assert_eq!(run.last_report, expected);
            }
        }
    }))
    .with_start_condition(move || {
        tick_channel.borrow().as_ref().unwrap().get_send_count() >= last_tick
    });

    let mut execution_count = 0_u64;
    while !search.is_complete() {
        execution_count += u64::from(search.run_next() == RunKind::New);
        assert_eq!(search.execution.get_failure(), None);
    }
    // The poses alone can arrive in this many orders.
    let mover_count = 1 + mode.iter_lanes().count() as u64;
    println!("{execution_count} executions");
    assert!(execution_count >= (1..=mover_count).product());
}

#[test]
fn all_schedules_of_tick_with_spawn_produce_same_digest() {
    let expected = run_engine(Mode::Classic, "", Some(1));
    assert_eq!(expected.collision_result.obstacles.len(), 1);
    check_all_schedules_of_last_tick(vec![NO_OP_INPUT], expected);
}

#[test]
fn all_schedules_of_tick_with_key_produce_same_digest() {
    let expected = run_engine(Mode::Hard, "2+jump", Some(2));
    assert_eq!(expected.collision_result.dinosaur.height, 5);
    let mapping = Bindings::default().map_key("Space".parse::<KeyName>().unwrap().into());
    check_all_schedules_of_last_tick(
        vec![NO_OP_INPUT, Input::Press(InputSource::Key(0), mapping)],
        expected,
    );
}

#[test]
fn all_schedules_of_tick_with_hit_produce_same_digest() {
    let expected = run_engine(Mode::Classic, "", None);
    assert!(expected.collision_result.hit.is_some());
    check_all_schedules_of_last_tick(vec![NO_OP_INPUT], expected);
}
