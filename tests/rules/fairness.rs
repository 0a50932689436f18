//! A model of a human player can clear every course, and periodic input cannot.

use rules::{
    Action, Autopilot, Cue, InputAutomation, InputScript, KeyChange, Lane, LaneId, Mode,
    RoundStatus,
};

use crate::common::{REPLICA_MODES, create_engine, get_fairness_seeds, limit_ticks};

#[test]
fn autopilot_with_40_ms_error_survives_five_minutes() {
    let seed_count = get_fairness_seeds().end;
    for mode in REPLICA_MODES {
        let crashes = |&seed: &u64| {
            let automation = InputAutomation {
                autopilot: Some(Autopilot::with_timing_error(seed, 40)),
                ..InputAutomation::default()
            };
            create_engine(mode, seed, limit_ticks(mode.count_ticks(300_000), automation))
                .run_to_end()
                .collision_result
                .hit
                .is_some()
        };
        let failed_seeds: Vec<u64> = (0..seed_count).filter(crashes).collect();
        println!("{mode:?}: survived {} of {seed_count}", seed_count - failed_seeds.len() as u64);
        assert!(failed_seeds.is_empty(), "{mode:?}: crashed on seeds {failed_seeds:?}");
    }
}

fn add_key_press(script: &mut InputScript, action: Action, tick: u64, hold_ticks: u64) {
    script.add_change(tick, KeyChange::Press(action));
    script.add_change(tick + hold_ticks, KeyChange::Release(action));
}

#[test]
fn periodic_jumps_crash_within_one_minute() {
    const TICKS_PER_MINUTE: u64 = 6_000;
    for (mode, seed) in (0..5).flat_map(|seed| [(Mode::Easy, seed), (Mode::Hard, seed)]) {
        for (period, hold_ticks) in
            (36..=180).step_by(2).flat_map(|period| [(period, 0), (period, 32)])
        {
            for phase in (1..=period).step_by(8) {
                let mut script = InputScript::default();
                (phase..TICKS_PER_MINUTE)
                    .step_by(period as usize)
                    .for_each(|tick| add_key_press(&mut script, Action::Jump, tick, hold_ticks));
                let last_report = create_engine(
                    mode,
                    seed,
                    limit_ticks(
                        TICKS_PER_MINUTE,
                        InputAutomation { script, ..InputAutomation::default() },
                    ),
                )
                .run_to_end();
                assert!(
                    last_report.collision_result.hit.is_some(),
                    "{mode:?} seed {seed}: no hit with period {period}, phase {phase}"
                );
            }
        }
    }
}

#[test]
fn input_timed_by_warning_cues_avoids_all_hits() {
    for (mode, seed) in (0..10).flat_map(|seed| Mode::ALL.map(|mode| (mode, seed))) {
        let last_tick = mode.count_ticks(120_000);
        // The course does not depend on the input, so a first run can record the warning cues.
        let mut engine =
            create_engine(mode, seed, limit_ticks(last_tick, InputAutomation::with_autopilot()));
        let mut script = InputScript::default();
        let mut lanes: Vec<_> =
            LaneId::iter_all().map(|lane_id| (lane_id, Lane::default())).collect();
        while engine.status == RoundStatus::Running {
            let tick = engine.round.create_next_tick();
            let press_tick = engine.process_tick(&tick).collision_result.tick_context.tick
                + mode.count_ticks(250);
            for cue in
                lanes.iter_mut().filter_map(|(lane_id, lane)| lane.advance_tick(*lane_id, &tick).1)
            {
                match cue {
                    Cue::WarnJump => {
                        add_key_press(&mut script, Action::Jump, press_tick, mode.count_ticks(400))
                    }
                    Cue::WarnHop => {
                        add_key_press(&mut script, Action::Jump, press_tick, mode.count_ticks(50))
                    }
                    Cue::WarnDuck => {
                        add_key_press(&mut script, Action::Duck, press_tick, mode.count_ticks(500))
                    }
                    _ => {}
                }
            }
        }
        let last_report = create_engine(
            mode,
            seed,
            limit_ticks(last_tick, InputAutomation { script, ..InputAutomation::default() }),
        )
        .run_to_end();
        assert_eq!(last_report.collision_result.hit, None, "{mode:?} seed {seed}");
    }
}
