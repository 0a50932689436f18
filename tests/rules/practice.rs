//! Rounds that start in the middle of a course: in a selected biome, or after a rewind.

use std::time::Instant;

use rules::{
    Autopilot, Biome, Engine, InputAutomation, Mode, Ranking, RoundId, RoundSpec, review_crash,
};

use crate::common::{create_engine, get_fairness_seeds, iter_tick_reports, limit_ticks};

fn create_practice_spec(biome: Biome, seed: u64) -> RoundSpec {
    RoundSpec { practice_biome: Some(biome), ..RoundSpec::from_mode_and_seed(Mode::Journey, seed) }
}

#[test]
fn practice_has_obstacles_of_whole_run_and_needs_no_key_for_first_second() {
    for seed in get_fairness_seeds().take(100) {
        let automation = limit_ticks(25_000, InputAutomation::with_autopilot());
        let whole_run: Vec<_> = iter_tick_reports(Mode::Journey, seed, automation).collect();
        for biome in Biome::ALL {
            let mut engine =
                Engine::new(create_practice_spec(biome, seed), InputAutomation::default());
            for index in 0..100 {
                let report = engine.advance_tick();
                let (result, tick) =
                    (&report.collision_result, report.collision_result.tick_context.tick);
                assert_eq!(
                    (result.tick_context.get_biome(), result.tick_context.ranking),
                    (biome, Ranking::Practice)
                );
                assert_eq!(result.hit, None, "{biome:?} {seed}");
                assert!(index > 0 || report.score.points < 100);
                let hazards = |obstacles: &[rules::Obstacle]| -> Vec<_> {
                    obstacles
                        .iter()
                        .copied()
                        .filter(|obstacle| obstacle.lane.get_name() != "egg")
                        .collect()
                };
                assert_eq!(
                    hazards(&result.obstacles),
                    hazards(&whole_run[tick as usize - 1].collision_result.obstacles)
                );
            }
        }
    }
}

#[test]
fn rewind_goes_back_a_few_seconds_to_dinosaur_on_ground_with_time_to_react() {
    for (mode, seed) in
        Mode::ALL.into_iter().flat_map(|mode| get_fairness_seeds().map(move |seed| (mode, seed)))
    {
        let autopilot =
            Some(Autopilot::with_timing_error(seed, if mode == Mode::Journey { 80 } else { 250 }));
        let mut engine =
            create_engine(mode, seed, InputAutomation { autopilot, ..Default::default() });
        let crash_tick = engine.run_to_end().collision_result.tick_context.tick;
        let rewind_point =
            review_crash(&engine.round.create_recording().unwrap()).unwrap().rewind_point;
        let rewind_tick = rewind_point.round.get_tick();
        let rewound_ms = (crash_tick - rewind_tick) * mode.get_tick_ms();
        assert!((2_500..=6_000).contains(&rewound_ms), "{mode:?} {seed}: {rewound_ms} ms");

        // Another engine runs the round, as the actors do, from only what its ticks carry.
        let mut engine = create_engine(mode, 0, InputAutomation::default());
        engine.round = rewind_point.into_rewound_round(RoundId(2), InputAutomation::default());
        assert_eq!(engine.round.spec.ranking, Ranking::Practice);
        for _ in 0..mode.count_ticks(400) {
            let result = engine.advance_tick().collision_result;
            assert_eq!((result.hit, result.dinosaur.height), (None, 0), "{mode:?} {seed}");
        }
    }
}

#[test]
fn rewind_of_practice_stops_at_start_of_biome() {
    let spec = create_practice_spec(Biome::Volcano, 3);
    let mut engine = Engine::new(spec, InputAutomation::default());
    let expected = engine.run_to_end();
    for id in 2..5 {
        let rewind_point =
            review_crash(&engine.round.create_recording().unwrap()).unwrap().rewind_point;
        engine = create_engine(Mode::Journey, 0, InputAutomation::default());
        engine.round = rewind_point.into_rewound_round(RoundId(id), InputAutomation::default());
        assert!(engine.round.spec.get_first_tick() >= spec.get_first_tick());
        assert_eq!(engine.run_to_end().digest, expected.digest);
    }
}

/// Prints the figures in `docs/crashes.md`.
#[test]
fn rewind_after_20_minutes_gives_same_digest_with_same_keys() {
    let mut engine =
        create_engine(Mode::Journey, 1, limit_ticks(120_000, InputAutomation::with_autopilot()));
    engine.run_to_end();
    let automation = InputAutomation {
        script: engine.round.create_recording().unwrap().keys,
        ..Default::default()
    };
    let mut engine = create_engine(Mode::Journey, 1, automation.clone());
    let expected = engine.run_to_end();
    assert!(expected.collision_result.tick_context.tick > 120_000);

    let start = Instant::now();
    let review = review_crash(&engine.round.create_recording().unwrap()).unwrap();
    let review_time = start.elapsed();
    let mut engine = create_engine(Mode::Journey, 0, InputAutomation::default());
    engine.round = review.rewind_point.into_rewound_round(RoundId(2), automation);
    println!("review {review_time:?}, and then rewind {:?}", start.elapsed() - review_time);
    assert_eq!(engine.run_to_end().digest, expected.digest);
}
