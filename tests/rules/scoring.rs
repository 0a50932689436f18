//! Scores, high scores, milestones, per-round state, digests and input scripts.

use proptest::prelude::*;
use rules::{
    Cue, HighScores, InputAutomation, InputScript, Mode, PerRound, Ranking, RoundId, ScoreTracker,
};

use crate::common::{
    REPLICA_MODES, create_engine, create_proptest_config, iter_tick_reports, limit_ticks,
};

#[test]
fn score_increases_by_ten_times_speed_every_100_ms() {
    let points: Vec<_> =
        iter_tick_reports(Mode::Easy, 1, limit_ticks(710, InputAutomation::with_autopilot()))
            .map(|report| report.score.points)
            .collect();
    assert_eq!([9, 10, 19, 700, 710].map(|tick| points[tick - 1]), [0, 30, 30, 2_100, 2_140]);
}

#[test]
fn milestones_occur_about_every_ten_seconds() {
    for mode in REPLICA_MODES {
        let reports = iter_tick_reports(
            mode,
            1,
            limit_ticks(mode.count_ticks(200_000), InputAutomation::with_autopilot()),
        );
        let mut ticks: Vec<_> = reports
            .map(|report| report.score.milestone.map_or(0, |milestone| milestone.tick))
            .collect();
        ticks.dedup();
        assert!(ticks.len() >= 19);
        assert!(
            ticks
                .windows(2)
                .all(|pair| (9_000..=12_500).contains(&((pair[1] - pair[0]) * mode.get_tick_ms()))),
            "{ticks:?}"
        );
    }
}

#[test]
fn high_score_tracks_ranked_run_once_exceeded_with_one_record_cue() {
    for (ranking, expected_high_score, expected_cue_count) in
        [(Ranking::Ranked, 300, 1), (Ranking::SlowMode, 300, 1), (Ranking::Practice, 100, 0)]
    {
        let (mut tracker, mut high_scores) = (ScoreTracker::default(), HighScores::default());
        high_scores.record_score(
            Mode::Easy,
            ranking.get_stored_speed().unwrap_or(rules::GameSpeed::Normal),
            100,
        );
        let score_tick = |mut report: rules::TickReport| {
            report.collision_result.tick_context.ranking = ranking;
            tracker.score_tick(report.collision_result, high_scores)
        };
        let results: Vec<_> =
            iter_tick_reports(Mode::Easy, 1, limit_ticks(100, InputAutomation::default()))
                .map(score_tick)
                .collect();
        assert_eq!(
            (results[29].0.score.high_score, results[99].0.score.high_score),
            (100, expected_high_score)
        );
        assert_eq!(
            results.iter().filter(|(_, cue)| *cue == Some(Cue::Record)).count(),
            expected_cue_count
        );
    }
}

#[test]
fn per_round_state_resets_on_new_round_and_ignores_stale_round() {
    let mut state = PerRound::<u32>::default();
    *state.get_or_reset(RoundId(1)).unwrap() += 5;
    assert_eq!(state.get_or_reset(RoundId(1)), Some(&mut 5));
    assert_eq!(state.get_or_reset(RoundId(2)), Some(&mut 0));
    assert_eq!(state.get_or_reset(RoundId(1)), None);
}

/// A failure means that existing seeds now give different runs, which needs a changelog entry.
#[test]
fn recorded_runs_are_unchanged() {
    let digest = |mode| {
        create_engine(mode, 1, limit_ticks(30_000, InputAutomation::with_autopilot()))
            .run_to_end()
            .digest
    };
    assert_eq!(
        REPLICA_MODES.map(digest),
        [0x039f_b7c0_d206_7955, 0xdb6e_fd39_76c4_80c2, 0x1fbc_7578_e60d_0620]
    );
}

proptest! {
    #![proptest_config(create_proptest_config(500))]

    #[test]
    fn input_script_runs_or_parse_error_names_item(
        text in "([0-9]{0,22}[-+ ]{0,2}(jump|Duck|\\PC{0,3}),?){0,6}",
    ) {
        match text.parse::<InputScript>() {
            Ok(script) => {
                let automation = InputAutomation { script, ..InputAutomation::default() };
                let report = create_engine(Mode::Hard, 1, limit_ticks(50, automation)).run_to_end();
                prop_assert_eq!(report.collision_result.tick_context.tick, 50);
            }
            Err(error) => {
                let is_named = |item: &str| error.contains(&format!("{:?}", item.trim()));
                prop_assert!(text.split(',').any(is_named));
            }
        }
    }

    #[test]
    fn input_script_parse_ignores_item_order(
        ticks in prop::collection::hash_set(1..999u64, 0..20),
    ) {
        let mut ticks: Vec<_> = ticks.into_iter().collect();
        let parse_script = |ticks: &[u64]| {
            let text: String = ticks.iter().map(|tick| format!(" {tick}+JUMP,")).collect();
            text.parse::<InputScript>().unwrap()
        };
        let shuffled = parse_script(&ticks);
        ticks.sort();
        prop_assert_eq!(shuffled, parse_script(&ticks));
    }
}

#[test]
fn egg_cue_has_streak_level_and_first_missed_egg_breaks_streak() {
    let mut engine =
        crate::common::create_engine(Mode::Journey, 1, InputAutomation::with_autopilot());
    let (mut tracker, mut cues) = (ScoreTracker::default(), Vec::new());
    // The opening has three eggs on tick 1,420, and three more after tick 1,640.
    for tick in 1..2_000 {
        let mut result = engine.advance_tick().collision_result;
        if let Some(egg) = result.collected_egg.take_if(|_| tick > 1_600) {
            result.obstacles.push(rules::Obstacle { x: -1, ..egg });
        }
        cues.extend(tracker.score_tick(result, HighScores::default()).1);
    }
    assert_eq!(cues, [Cue::Egg(1), Cue::Egg(2), Cue::Egg(3), Cue::StreakBroken]);
}
