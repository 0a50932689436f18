//! Every Journey course can be cleared, starts easy, becomes hard, and requires every move.
//!
//! For the documented results, run
//! `FAIRNESS_SEEDS=1000 cargo test --release --test rules journey -- --nocapture`.

use std::collections::HashMap;
use std::ops::Range;

use rules::{
    AnimationFrame, Autopilot, Biome, Dinosaur, InputAutomation, KeyState, Keys, Mode, Pose,
    RoundStatus, TUTORIAL_ELEMENTS, Tick, TickReport, WIDTH, find_first_hit,
};

use crate::common::{
    create_engine, get_fairness_seeds, iter_tick_reports, limit_ticks, parse_automation,
};

const TICKS_PER_MINUTE: u64 = 6_000;

fn run_autopilot(autopilot: Autopilot, seed: u64, minutes: u64) -> TickReport {
    let automation = InputAutomation { autopilot: Some(autopilot), ..InputAutomation::default() };
    create_engine(Mode::Journey, seed, limit_ticks(minutes * TICKS_PER_MINUTE, automation))
        .run_to_end()
}

/// Returns the duration of each seed's run in seconds, in ascending order.
fn measure_survival_times(
    seeds: Range<u64>,
    create_autopilot: impl Fn(u64) -> Autopilot,
) -> Vec<u64> {
    let measure_seconds = |seed| {
        run_autopilot(create_autopilot(seed), seed, 30).collision_result.tick_context.tick / 100
    };
    let mut survival_times: Vec<_> = seeds.map(measure_seconds).collect();
    survival_times.sort_unstable();
    let (count, last_index) = (survival_times.len(), survival_times.len() - 1);
    println!(
        "{count} runs: shortest {} s, median {} s, longest {} s",
        survival_times[0],
        survival_times[count / 2],
        survival_times[last_index]
    );
    survival_times
}

#[test]
fn perfect_autopilot_survives_20_minutes_and_scores_more_with_eggs() {
    let mut min_score_percent = u64::MAX;
    for seed in get_fairness_seeds() {
        let [with_eggs, without_eggs] =
            [Autopilot::create_perfect(), Autopilot::create_perfect().with_eggs_ignored()]
                .map(|autopilot| run_autopilot(autopilot, seed, 20));
        for last_report in [&with_eggs, &without_eggs] {
            assert_eq!(
                last_report.collision_result.hit, None,
                "seed {seed}, tick {}",
                last_report.collision_result.tick_context.tick
            );
        }
        assert_eq!(
            (without_eggs.score.eggs.collected_count, with_eggs.score.eggs.streak),
            (0, with_eggs.score.eggs.collected_count),
            "seed {seed}"
        );
        min_score_percent =
            min_score_percent.min(100 * with_eggs.score.points / without_eggs.score.points);
    }
    println!("score with eggs is at least {min_score_percent}% of score without");
    assert!(min_score_percent > 120);
}

#[test]
fn autopilot_with_40_ms_error_survives_2_minutes_with_median_5_to_10() {
    for survival_times in [
        measure_survival_times(get_fairness_seeds(), |seed| Autopilot::with_timing_error(seed, 40)),
        measure_survival_times(get_fairness_seeds(), |seed| {
            Autopilot::with_timing_error(seed, 40).with_eggs_ignored()
        }),
    ] {
        assert!(
            survival_times[0] >= 120
                && (300..=600).contains(&survival_times[survival_times.len() / 2]),
            "{survival_times:?}"
        );
        assert!(
            survival_times[survival_times.len() - 1] < 1_200,
            "every run must end within 1,200 s"
        );
    }
}

#[test]
fn autopilot_with_80_ms_error_has_median_over_45_s_and_higher_without_eggs() {
    let with_eggs = measure_survival_times(0..get_fairness_seeds().end.max(100), |seed| {
        Autopilot::with_timing_error(seed, 80)
    });
    let without_eggs = measure_survival_times(0..get_fairness_seeds().end.max(100), |seed| {
        Autopilot::with_timing_error(seed, 80).with_eggs_ignored()
    });
    assert!(
        with_eggs[with_eggs.len() / 2] > 45
            && without_eggs[without_eggs.len() / 2] > with_eggs[with_eggs.len() / 2]
    );
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum PlayerMove {
    FullJump,
    Hop,
    Duck,
    Dive,
}

/// Returns `keys`, changed so that a dinosaur in `pose` cannot make `disabled_move`.
fn disable_move(disabled_move: PlayerMove, mut keys: Keys, pose: Pose) -> Keys {
    match (disabled_move, pose.height > 0) {
        (PlayerMove::FullJump, true) => keys.jump = KeyState::Up,
        (PlayerMove::Hop, true) if pose.next_height_delta > 0 => keys.jump = KeyState::Held,
        (PlayerMove::Duck, false) | (PlayerMove::Dive, true) => keys.duck = KeyState::Up,
        _ => {}
    }
    keys
}

#[test]
fn autopilot_crashes_within_3_minutes_with_any_move_disabled() {
    for (disabled_move, seed) in
        [PlayerMove::FullJump, PlayerMove::Hop, PlayerMove::Duck, PlayerMove::Dive]
            .into_iter()
            .flat_map(|player_move| (0..100).map(move |seed| (player_move, seed)))
    {
        let mut engine = create_engine(
            Mode::Journey,
            seed,
            limit_ticks(3 * TICKS_PER_MINUTE, InputAutomation::with_autopilot()),
        );
        let mut last_report = engine.advance_tick();
        while engine.status == RoundStatus::Running {
            let tick = engine.round.create_next_tick();
            last_report = engine.process_tick(&Tick {
                keys: disable_move(disabled_move, tick.keys, last_report.collision_result.dinosaur),
                ..tick
            });
        }
        assert!(
            last_report.collision_result.hit.is_some(),
            "seed {seed}: no hit without {disabled_move:?}"
        );
    }
}

/// Searches all input sequences without `disabled_moves`, breadth first, starting after
/// `skipped_ticks`. Returns the tick on which the last of them crashes, or `last_tick` if any
/// survives.
fn find_max_reachable_tick(
    seed: u64,
    skipped_ticks: u64,
    last_tick: u64,
    disabled_moves: &[PlayerMove],
) -> u64 {
    use KeyState::{Held, Pressed, Up};
    let key_choices = [(Up, Up), (Pressed, Up), (Held, Up), (Up, Pressed)]
        .map(|(jump, duck)| Keys { jump, duck });
    let mut states = vec![(Dinosaur::default(), Pose::create_standing(Mode::Journey))];
    for TickReport { collision_result, .. } in iter_tick_reports(
        Mode::Journey,
        seed,
        limit_ticks(
            last_tick,
            InputAutomation {
                autopilot: Some(Autopilot::create_perfect().with_eggs_ignored()),
                ..InputAutomation::default()
            },
        ),
    )
    .skip(skipped_ticks as usize)
    {
        let mut next_states = HashMap::new();
        for ((dinosaur, pose), keys) in
            states.iter().flat_map(|state| key_choices.map(|keys| (state, keys)))
        {
            // A buffered press is equivalent to a press on landing.
            if pose.height > 0 && keys.jump == Pressed {
                continue;
            }
            let keys = disabled_moves
                .iter()
                .fold(keys, |keys, &player_move| disable_move(player_move, keys, *pose));
            let mut dinosaur = dinosaur.clone();
            let (pose, _) = dinosaur.advance_tick(&Tick {
                tick_context: collision_result.tick_context,
                keys,
                spawns: Vec::new(),
                collected_egg: None,
                checkpoint: None,
            });
            if find_first_hit(pose, &collision_result.obstacles).is_none() {
                let is_ducking = matches!(pose.frame, AnimationFrame::Duck(_));
                next_states.insert((dinosaur.jump, is_ducking), (dinosaur, pose));
            }
        }
        states = next_states.into_values().collect();
        if states.is_empty() {
            return collision_result.tick_context.tick;
        }
    }
    last_tick
}

#[test]
fn every_input_sequence_crashes_with_moves_disabled() {
    const LAST_TICK: u64 = 9_000;
    assert_eq!(
        find_max_reachable_tick(0, 0, 2_000, &[]),
        2_000,
        "the search must reach the last tick when no move is disabled"
    );
    for seed in 0..5 {
        // Both with the tutorial elements and after them.
        for skipped_ticks in [0, 1_750] {
            let all_but_full_jump = [PlayerMove::Hop, PlayerMove::Duck, PlayerMove::Dive];
            for disabled_moves in
                [&all_but_full_jump[..], &[PlayerMove::FullJump], &[PlayerMove::Duck]]
            {
                assert!(
                    find_max_reachable_tick(seed, skipped_ticks, LAST_TICK, disabled_moves)
                        < LAST_TICK,
                    "seed {seed}, {skipped_ticks} ticks skipped, {disabled_moves:?} disabled"
                );
            }
        }
        assert!(
            find_max_reachable_tick(seed, 0, 3 * TICKS_PER_MINUTE, &[PlayerMove::Dive])
                < 3 * TICKS_PER_MINUTE,
            "seed {seed}"
        );
        // A full jump that a dive shortens can replace a hop, so disable both.
        assert!(
            find_max_reachable_tick(seed, 0, LAST_TICK, &[PlayerMove::Hop, PlayerMove::Dive])
                < TUTORIAL_ELEMENTS[5].0,
            "seed {seed}"
        );
    }
}

#[test]
fn tap_clears_first_obstacles_with_300_ms_timing_window() {
    let [first_stone_tick, second_stone_tick] = [TUTORIAL_ELEMENTS[0].0, TUTORIAL_ELEMENTS[1].0];
    for (stone_tick, script_prefix) in [
        (first_stone_tick, String::new()),
        (second_stone_tick, format!("{0}+jump,{0}-jump", first_stone_tick - 23)),
    ] {
        let clears_stone = |&tick: &u64| {
            let automation = parse_automation(&format!("{script_prefix},{tick}+jump,{tick}-jump"));
            create_engine(Mode::Journey, 1, limit_ticks(stone_tick + 60, automation))
                .run_to_end()
                .collision_result
                .hit
                .is_none()
        };
        let window: Vec<_> = (stone_tick - 70..stone_tick).filter(clears_stone).collect();
        println!("timing window: {} ms", 10 * window.len());
        assert!(window.len() >= 30 && window.windows(2).all(|pair| pair[1] == pair[0] + 1));
    }
}

#[test]
fn obstacle_or_egg_is_visible_in_90_percent_of_frames_after_first_minute() {
    let mut min_visible_percent = 100;
    for seed in 0..10 {
        let has_visible_obstacle = |report: TickReport| {
            report.collision_result.obstacles.iter().any(|obstacle| obstacle.x < WIDTH)
        };
        let frames: Vec<_> = iter_tick_reports(
            Mode::Journey,
            seed,
            limit_ticks(20 * TICKS_PER_MINUTE, InputAutomation::with_autopilot()),
        )
        .map(has_visible_obstacle)
        .collect();
        for minute in frames.chunks(TICKS_PER_MINUTE as usize).skip(1) {
            min_visible_percent = min_visible_percent
                .min(100 * minute.iter().filter(|&&is_visible| is_visible).count() / minute.len());
        }
    }
    println!("frames with an obstacle or egg: at least {min_visible_percent}% in every minute");
    assert!(min_visible_percent >= 90);
}

#[test]
fn missed_egg_resets_streak_and_collected_egg_is_removed() {
    let mut engine = create_engine(Mode::Journey, 1, InputAutomation::with_autopilot());
    let third_egg_report = std::iter::repeat_with(|| engine.advance_tick())
        .find(|report| report.score.eggs.collected_count == 3)
        .unwrap();
    let count_eggs = |report: &TickReport| {
        report
            .collision_result
            .obstacles
            .iter()
            .filter(|obstacle| obstacle.lane.get_name() == "egg")
            .count()
    };
    assert_eq!(count_eggs(&engine.advance_tick()), count_eggs(&third_egg_report) - 1);
    assert_eq!(
        third_egg_report.score.points,
        Mode::Journey
            .compute_distance(third_egg_report.collision_result.tick_context.tick / 10 * 10)
            + 100
            + 200
            + 300
    );

    (third_egg_report.collision_result.tick_context.tick..TUTORIAL_ELEMENTS[6].0 + 60)
        .for_each(|_| _ = engine.advance_tick());
    let mut advance_without_input = || {
        let tick = engine.round.create_next_tick();
        engine.process_tick(&Tick { keys: Keys::default(), ..tick }).score.eggs
    };
    assert_eq!(advance_without_input().streak, 3);
    assert!((0..200).any(|_| advance_without_input().streak == 0));
}

#[test]
fn biome_changes_every_minute_and_distance_is_sum_of_speeds() {
    let entered_biomes = iter_tick_reports(
        Mode::Journey,
        1,
        limit_ticks(6 * TICKS_PER_MINUTE, InputAutomation::with_autopilot()),
    )
    .filter_map(|report| report.collision_result.tick_context.get_entered_biome());
    assert!(entered_biomes.eq(Biome::ALL.into_iter().cycle().skip(1).take(6)));
    let speeds = (1..=12 * TICKS_PER_MINUTE).map(|tick| Mode::Journey.get_speed(tick) as u64);
    assert_eq!(Mode::Journey.compute_distance(12 * TICKS_PER_MINUTE), speeds.sum::<u64>());
}
