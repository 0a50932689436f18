//! The advice after a crash, checked by running it on the whole engine.

use std::collections::BTreeMap;
use std::time::Instant;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rules::{
    Autopilot, Change, Engine, InputAutomation, InputScript, Mode, Move, Recording, Rescue,
    RoundSpec, review_crash,
};

use crate::common::{create_engine, get_fairness_seeds, limit_ticks, parse_automation};

/// Returns the recording of a run, or `None` if it reaches its tick limit.
fn play_to_crash(mode: Mode, seed: u64, automation: InputAutomation) -> Option<Recording> {
    let mut engine = create_engine(mode, seed, automation);
    engine.run_to_end().collision_result.hit?;
    engine.round.create_recording()
}

fn find_rescue(recording: &Recording) -> Option<Rescue> {
    review_crash(recording).unwrap().replay.rescue
}

fn create_engine_with_keys(spec: RoundSpec, keys: &InputScript) -> Engine {
    // Through the text form, as `rescue_keys` is used.
    Engine::new(spec, parse_automation(&keys.to_string()))
}

/// Easy, Hard and Classic forgive far more error than Journey.
fn create_player_with_errors(mode: Mode, seed: u64) -> InputAutomation {
    let error_ms =
        [40, 80, 120, 160, 250][seed as usize % 5] + if mode == Mode::Journey { 0 } else { 120 };
    let autopilot = Some(Autopilot::with_timing_error(seed, error_ms));
    limit_ticks(120_000, InputAutomation { autopilot, ..Default::default() })
}

/// Up to 200 key changes in 900 ticks: from the start, or for an odd `seed`, on top of an autopilot
/// that has run for up to five minutes.
fn create_random_player(_: Mode, seed: u64) -> InputAutomation {
    let mut rng = Pcg32::seed_from_u64(seed);
    let (change_count, first_tick) =
        (rng.random_range(0..200), rng.random_range(0..30_000) * (seed % 2));
    let generate_change = |_| {
        let key = ["+jump", "-jump", "+duck", "-duck"][rng.random_range(0..4)];
        format!("{}{key},", first_tick + rng.random_range(1..900))
    };
    let automation = parse_automation(&(0..change_count).map(generate_change).collect::<String>());
    let autopilot = (first_tick > 0).then(Autopilot::create_perfect);
    limit_ticks(first_tick + 2_000, InputAutomation { autopilot, ..automation })
}

/// Asserts that `rescue` plays the same run up to the last two seconds, follows its own path, and
/// has no hit until a reaction time after the obstacle.
fn assert_gets_past(recording: &Recording, rescue: &Rescue) {
    let [mut original, mut rescued] =
        [&recording.keys, &rescue.keys].map(|keys| create_engine_with_keys(recording.spec, keys));
    assert!(rescue.pass_tick > recording.last_tick);
    let first_tick = rescue.path[0].tick_context.tick;
    assert!(first_tick + recording.spec.mode.count_ticks(2_000) > recording.last_tick);
    (1..first_tick)
        .for_each(|_| assert_eq!(rescued.advance_tick().digest, original.advance_tick().digest));
    for (index, _) in
        (first_tick..=rescue.pass_tick + recording.spec.mode.count_ticks(250)).enumerate()
    {
        let result = rescued.advance_tick().collision_result;
        assert_eq!(result.hit, None, "{recording:?}");
        assert!(rescue.path.get(index).is_none_or(|point| point.pose == result.dinosaur));
    }
}

/// Prints the figures in `docs/crashes.md`.
#[test]
fn rescue_keys_get_past_obstacle_in_every_mode() {
    let players: [(_, fn(_, _) -> _); 2] =
        [("timing errors", create_player_with_errors), ("random keys", create_random_player)];
    for (mode, (name, create_player)) in
        Mode::ALL.into_iter().flat_map(|mode| players.map(|player| (mode, player)))
    {
        let (mut counts, mut durations) = (BTreeMap::<String, u32>::new(), Vec::new());
        let recordings =
            (0..).filter_map(|seed| play_to_crash(mode, seed, create_player(mode, seed)));
        for recording in recordings.take(get_fairness_seeds().count()) {
            let start = Instant::now();
            let rescue = find_rescue(&recording);
            durations.push(start.elapsed());
            let rescue = rescue.unwrap_or_else(|| panic!("no advice for {recording:?}"));
            assert_gets_past(&recording, &rescue);
            let kind = format!("{:?}", rescue.advice.change);
            *counts.entry(kind.split('(').next().unwrap().to_owned()).or_default() += 1;
        }
        let percentiles = runtime::telemetry::Percentiles::from_samples(durations).unwrap();
        println!("{mode:?}, {name}: {percentiles:.1?} {counts:?}");
    }
}

/// `FAIRNESS_SEEDS=1000` follows it for ten minutes on each of 5 seeds.
#[test]
fn following_advice_from_crash_to_crash_always_gets_further() {
    let seed_count = get_fairness_seeds().end;
    for (mode, seed) in Mode::ALL
        .into_iter()
        .flat_map(|mode| (0..seed_count.div_ceil(200)).map(move |seed| (mode, seed)))
    {
        let last_tick = mode.count_ticks(if seed_count < 1_000 { 70_000 } else { 600_000 });
        let (mut script, mut pass_tick) = (InputScript::default(), 0);
        while let Some(recording) = play_to_crash(
            mode,
            seed,
            limit_ticks(last_tick, InputAutomation { script, ..Default::default() }),
        ) {
            assert!(recording.last_tick > pass_tick, "{mode:?} {seed}");
            let rescue =
                find_rescue(&recording).unwrap_or_else(|| panic!("no advice: {mode:?} {seed}"));
            (script, pass_tick) = (rescue.keys, rescue.pass_tick);
        }
    }
}

/// Journey's opening is the same on every course: stones on ticks 400 and 590, a spire on 790, a
/// wall on 1,000, a gate on 1,210, and a spire with a wall behind it on 1,640.
#[test]
fn advice_names_each_kind_of_mistake() {
    let opening = [
        "378+jump,382-jump",
        "568+jump,572-jump",
        "754+jump,784-jump",
        "985+duck,1025-duck",
        "1188+jump,1192-jump",
    ];
    let get_advice = |cleared_count: usize, keys: &str| {
        let automation = parse_automation(&[&opening[..cleared_count], &[keys]].concat().join(","));
        let advice =
            find_rescue(&play_to_crash(Mode::Journey, 1, automation).unwrap()).unwrap().advice;
        (advice.change, advice.subject)
    };
    assert_eq!(get_advice(0, ""), (Change::Add, Move::Hop));
    std::assert_matches!(get_advice(2, "772+jump"), (Change::Shift(..0), Move::Jump));
    std::assert_matches!(get_advice(0, "358+jump,362-jump"), (Change::Shift(1..), Move::Jump));
    assert_eq!(get_advice(0, "380+duck"), (Change::SwapKey, Move::Hop));
    assert_eq!(get_advice(2, ""), (Change::Add, Move::Jump));
    assert_eq!(get_advice(2, "760+jump,764-jump"), (Change::HoldLonger, Move::Jump));
    assert_eq!(get_advice(3, ""), (Change::Add, Move::Duck));
    assert_eq!(get_advice(3, "980+jump"), (Change::SwapKey, Move::Duck));
    assert_eq!(get_advice(3, "985+duck,1003-duck"), (Change::HoldLonger, Move::Duck));
    assert_eq!(get_advice(4, "1185+jump"), (Change::ReleaseSooner, Move::Jump));
    assert_eq!(get_advice(5, "1604+jump,1634-jump"), (Change::Add, Move::Dive));
}

/// The original's first cactus is cleared only by a jump on ticks 150 to 159.
#[test]
fn advised_shift_is_smallest_that_clears_classic_cactus() {
    for tick in (130..150).chain(160..165) {
        let automation = parse_automation(&format!("{tick}+jump,{tick}-jump"));
        let advice =
            find_rescue(&play_to_crash(Mode::Classic, 2, automation).unwrap()).unwrap().advice;
        assert_eq!(advice.change, Change::Shift(tick.clamp(150, 159) - tick));
    }
}

#[test]
fn run_without_hit_has_no_review() {
    let mut engine = create_engine(Mode::Easy, 1, limit_ticks(50, InputAutomation::default()));
    engine.run_to_end();
    assert!(review_crash(&engine.round.create_recording().unwrap()).is_none());
}
