//! Compares Classic with measurements of the Java original.

use rules::{Cue, InputAutomation, Mode, Scenery, TickReport};

use crate::common::{create_engine, iter_tick_reports, limit_ticks, parse_automation};

fn find_seed_with_first_obstacle(name: &str) -> u64 {
    let first_obstacle = |seed| {
        create_engine(Mode::Classic, seed, InputAutomation::default())
            .advance_tick()
            .collision_result
            .obstacles[0]
    };
    (0..).find(|&seed| first_obstacle(seed).lane.get_name() == name).unwrap()
}

fn simulate_heights(script: &str, tick_count: u64) -> Vec<i32> {
    iter_tick_reports(Mode::Classic, 1, limit_ticks(tick_count, parse_automation(script)))
        .map(|report| report.collision_result.dinosaur.height)
        .collect()
}

#[test]
fn cactus_hits_on_tick_165_and_stone_on_175_without_input() {
    for (name, tick) in [("cactus", 165), ("stone", 175)] {
        let last_report = create_engine(
            Mode::Classic,
            find_seed_with_first_obstacle(name),
            InputAutomation::default(),
        )
        .run_to_end();
        assert_eq!(
            (last_report.collision_result.tick_context.tick, last_report.score.points),
            (tick, 60)
        );
        assert_eq!(last_report.collision_result.hit.unwrap().lane.get_name(), name);
    }
}

#[test]
fn jump_clears_cactus_only_on_ticks_150_to_159() {
    let seed = find_seed_with_first_obstacle("cactus");
    let clears_cactus = |tick: &u64| {
        let automation = limit_ticks(215, parse_automation(&format!("{tick}+jump,{tick}-jump")));
        create_engine(Mode::Classic, seed, automation).run_to_end().collision_result.hit.is_none()
    };
    assert_eq!((1..200).filter(clears_cactus).collect::<Vec<_>>(), (150..=159).collect::<Vec<_>>());
}

#[test]
fn jump_is_linear_and_ignores_airborne_input() {
    let expected: Vec<i32> =
        (1..=25).chain((0..25).rev()).map(|step| 4 * step).chain([0; 10]).collect();
    assert_eq!(simulate_heights("1+jump,1-jump", 60), expected);
    assert_eq!(simulate_heights("1+jump,2-jump,10+duck,50+jump,50-jump", 60), expected);
}

#[test]
fn held_key_repeats_jump_with_one_cue_per_jump() {
    assert_eq!(simulate_heights("1+jump", 52)[48..], [4, 0, 4, 8]);
    let mut engine = create_engine(Mode::Classic, 1, parse_automation("1+jump"));
    let mut dinosaur = rules::Dinosaur::default();
    let cues: Vec<_> =
        (0..100).flat_map(|_| dinosaur.advance_tick(&engine.round.create_next_tick()).1).collect();
    assert_eq!(cues, [Cue::Jump, Cue::Jump]);
}

#[test]
fn score_increases_on_ticks_26_51_76_but_not_on_hit_tick() {
    let points: Vec<_> =
        iter_tick_reports(Mode::Classic, 1, limit_ticks(80, InputAutomation::default()))
            .map(|report| report.score.points)
            .collect();
    assert_eq!([25, 26, 50, 51, 75, 76].map(|tick| points[tick - 1]), [0, 10, 10, 20, 20, 30]);

    let last_reports = (100..150).map(|tick| {
        create_engine(
            Mode::Classic,
            find_seed_with_first_obstacle("cactus"),
            parse_automation(&format!("{tick}+jump,{tick}-jump")),
        )
        .run_to_end()
    });
    let points_on_tick_176: Vec<_> = last_reports
        .filter(|last_report| last_report.collision_result.tick_context.tick == 176)
        .map(|last_report| last_report.score.points)
        .collect();
    assert_eq!(points_on_tick_176, [60]);
}

#[test]
fn obstacles_spawn_every_65_ticks_with_specified_probability() {
    let reports: Vec<TickReport> = iter_tick_reports(
        Mode::Classic,
        5,
        limit_ticks(65 * 2_000, InputAutomation::with_autopilot()),
    )
    .collect();
    let mut lane_names = Vec::new();
    for TickReport { collision_result, .. } in &reports {
        for obstacle in collision_result.obstacles.iter().filter(|obstacle| obstacle.x == 796) {
            assert_eq!(collision_result.tick_context.tick % 65, 1);
            lane_names.push(obstacle.lane.get_name());
        }
        assert!(collision_result.obstacles.iter().all(|obstacle| obstacle.x > -32));
        assert_eq!(
            (
                collision_result.tick_context.speed,
                Scenery::from_tick_context(collision_result.tick_context).darkness
            ),
            (4, 0)
        );
    }
    let count = |name| lane_names.iter().filter(|&&lane_name| lane_name == name).count();
    assert!(
        (1_140..1_260).contains(&lane_names.len()),
        "{} spawns in 2,000 intervals",
        lane_names.len()
    );
    assert!(count("cactus").abs_diff(count("stone")) < 100 && count("bird") == 0);
}
