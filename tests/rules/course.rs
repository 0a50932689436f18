//! Invariants of every Easy and Hard course, checked on the simulated obstacles.

use std::collections::{HashSet, VecDeque};

use rules::{InputAutomation, LaneId, Mode, Obstacle, RequiredAction, ShapeId, WIDTH};

use crate::common::{create_engine, iter_tick_reports, limit_ticks};

const NOSE_X: i32 = 94;

struct ObstacleArrival {
    obstacle: Obstacle,
    spawn_tick: u64,
    spawn_speed: i32,
    arrival_tick: u64,
}

/// Returns the obstacles that reach the dinosaur in the first two minutes, in order of arrival.
fn simulate_arrivals(mode: Mode, seed: u64) -> Vec<ObstacleArrival> {
    let mut engine = create_engine(mode, seed, InputAutomation::with_autopilot());
    let mut spawn_contexts = vec![VecDeque::new(); LaneId::get_count()];
    let mut arrivals = Vec::new();
    for _ in 0..12_000 {
        let tick = engine.round.create_next_tick();
        tick.spawns
            .iter()
            .for_each(|spawn| spawn_contexts[spawn.lane.get_index()].push_back(tick.tick_context));
        for obstacle in engine.process_tick(&tick).collision_result.obstacles {
            if obstacle.x <= NOSE_X && obstacle.x + obstacle.get_speed(tick.tick_context) > NOSE_X {
                let spawn_context = spawn_contexts[obstacle.lane.get_index()].pop_front().unwrap();
                arrivals.push(ObstacleArrival {
                    obstacle,
                    spawn_tick: spawn_context.tick,
                    spawn_speed: spawn_context.speed,
                    arrival_tick: tick.tick_context.tick,
                });
            }
        }
    }
    arrivals
}

fn iter_courses() -> impl Iterator<Item = (Mode, Vec<ObstacleArrival>)> {
    (0..25)
        .flat_map(|seed| [Mode::Easy, Mode::Hard].map(|mode| (mode, simulate_arrivals(mode, seed))))
}

#[test]
fn speed_increases_after_7_s_then_every_13_s_up_to_maximum() {
    let ticks = [1, 700, 701, 2_000, 2_001, 7_200, 7_201, 9_999_999];
    assert_eq!(ticks.map(|tick| Mode::Easy.get_speed(tick)), [3, 3, 4, 4, 5, 8, 9, 9]);
    assert_eq!(ticks.map(|tick| Mode::Hard.get_speed(tick)), [6, 6, 7, 7, 8, 11, 12, 12]);
    assert_eq!(
        Mode::Hard.compute_distance(9_000),
        (1..=9_000).map(|tick| Mode::Hard.get_speed(tick) as u64).sum::<u64>()
    );
}

#[test]
fn first_obstacle_is_on_ground_and_hits_between_3_8_and_4_5_s() {
    for (seed, mode) in (0..200).flat_map(|seed| [(seed, Mode::Easy), (seed, Mode::Hard)]) {
        let last_result =
            create_engine(mode, seed, InputAutomation::default()).run_to_end().collision_result;
        assert!((380..=450).contains(&last_result.tick_context.tick), "{mode:?} seed {seed}");
        assert_ne!(last_result.hit.unwrap().lane.get_name(), "bird");
    }
}

#[test]
fn arrivals_keep_minimum_gap_from_each_other_spawns_and_speed_ups() {
    for (mode, arrivals) in iter_courses() {
        assert!(arrivals.windows(2).all(|pair| pair[1].arrival_tick - pair[0].arrival_tick >= 90));
        for arrival in arrivals {
            assert!(arrival.arrival_tick - arrival.spawn_tick >= 50);
            assert_eq!(
                mode.get_speed(arrival.arrival_tick),
                mode.get_speed(arrival.arrival_tick - 80)
            );
        }
    }
}

#[test]
fn cactus_shapes_change_at_speed_7_and_repeats_are_bounded() {
    for (_, arrivals) in iter_courses() {
        for arrival in
            arrivals.iter().filter(|arrival| arrival.obstacle.lane.get_name() == "cactus")
        {
            let ShapeId::Index(shape) = arrival.obstacle.shape else {
                panic!("expected ShapeId::Index")
            };
            assert!(if arrival.spawn_speed < 7 { shape < 7 } else { shape >= 5 });
        }
        let kind = |arrival: &ObstacleArrival| (arrival.obstacle.lane, arrival.obstacle.shape);
        for repeat in arrivals.windows(2).filter(|pair| kind(&pair[0]) == kind(&pair[1])) {
            assert_eq!(
                repeat[0].obstacle.lane.get_config().shapes.len(),
                1,
                "shape repeated in a lane with several shapes"
            );
        }
        assert!(
            arrivals
                .windows(4)
                .all(|window| window.iter().any(|arrival| kind(arrival).0 != kind(&window[0]).0))
        );
    }
}

#[test]
fn course_requires_jump_duck_and_stay_down() {
    for (_, arrivals) in iter_courses().take(10) {
        let actions: HashSet<_> =
            arrivals.iter().map(|arrival| arrival.obstacle.get_shape().required_action).collect();
        assert_eq!(
            actions,
            [RequiredAction::Jump, RequiredAction::Duck, RequiredAction::NoAction].into()
        );
    }
}

#[test]
fn bird_changes_frame_every_200_ms_and_has_10_s_cooldown() {
    for mode in [Mode::Easy, Mode::Hard] {
        let mut visible_ticks = Vec::new();
        for report in
            iter_tick_reports(mode, 3, limit_ticks(20_000, InputAutomation::with_autopilot()))
        {
            let tick = report.collision_result.tick_context.tick;
            for bird in report
                .collision_result
                .obstacles
                .iter()
                .filter(|obstacle| obstacle.lane.get_name() == "bird" && obstacle.x < WIDTH)
            {
                assert_eq!(u64::from(bird.frame), tick / 20 % 2);
                visible_ticks.push(tick);
            }
        }
        let gaps: Vec<_> =
            visible_ticks.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 1).collect();
        assert!(gaps.len() > 10 && gaps.iter().all(|&gap| gap >= 1_000), "{gaps:?}");
    }
}
