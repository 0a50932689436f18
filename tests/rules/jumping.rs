//! The dinosaur's response to the keys in Easy and Hard.

use std::assert_matches;

use rules::{AnimationFrame, Mode, Pose};

use crate::common::{iter_tick_reports, limit_ticks, parse_automation};

/// The pose at the end of tick `n` is at index `n - 1`.
fn simulate_poses(script: &str) -> Vec<Pose> {
    iter_tick_reports(Mode::Easy, 1, limit_ticks(200, parse_automation(script)))
        .map(|report| report.collision_result.dinosaur)
        .collect()
}

/// Returns each jump's start tick, maximum height in pixels and duration in ticks.
fn simulate_jumps(script: &str) -> Vec<(usize, i32, usize)> {
    let (poses, mut tick) = (simulate_poses(script), 1);
    let mut jumps = Vec::new();
    for segment in poses
        .split_inclusive(|pose| !matches!(pose.frame, AnimationFrame::Rise | AnimationFrame::Fall))
    {
        if segment.len() > 1 {
            jumps.push((
                tick,
                segment.iter().map(|pose| pose.height).max().unwrap(),
                segment.len(),
            ));
        }
        tick += segment.len();
    }
    jumps
}

#[test]
fn held_key_gives_full_jump_and_repeats_on_landing() {
    assert_eq!(simulate_jumps("10+jump,100-jump"), [(10, 91, 60), (70, 91, 60)]);
}

#[test]
fn tap_shorter_than_one_tick_gives_hop() {
    let [(start, height, _)] = simulate_jumps("10+jump,10-jump")[..] else {
        panic!("expected exactly one jump")
    };
    assert_eq!(start, 10);
    assert!((45..60).contains(&height), "hop height is {height} px");
    assert_matches!(simulate_poses("10+duck,10-duck")[9].frame, AnimationFrame::Duck(_));
}

#[test]
fn jump_press_is_buffered_only_just_before_landing() {
    let start_ticks = |script| simulate_jumps(script).iter().map(|jump| jump.0).collect::<Vec<_>>();
    assert_eq!(start_ticks("10+jump,45-jump,60+jump,61-jump"), [10, 70]);
    assert_eq!(start_ticks("10+jump,42-jump,44+jump,45-jump"), [10]);
}

#[test]
fn jump_from_duck_reaches_full_height() {
    for script in [
        "5+duck,20+jump,22-duck,60-jump",
        "5+duck,20-duck,20+jump,60-jump",
        "5+duck,20+jump,60-jump",
    ] {
        assert_eq!(simulate_jumps(script), [(20, 91, 60)], "{script}");
    }
}

#[test]
fn duck_key_while_airborne_dives_and_lands_ducking() {
    let script = "10+jump,40+duck";
    let [(_, _, tick_count)] = simulate_jumps(script)[..] else {
        panic!("expected exactly one jump: duck takes priority over a held jump key")
    };
    assert!(tick_count <= 45, "jump lasted {tick_count} ticks");
    let landing_pose = simulate_poses(script)[9 + tick_count];
    assert_matches!(landing_pose.frame, AnimationFrame::Duck(_));
    assert_eq!(landing_pose.get_collider().get_bounds().h, 30);
}

#[test]
fn pose_rise_equals_height_change_of_next_tick() {
    for pair in simulate_poses("10+jump,18-jump").windows(2).skip(9) {
        assert_eq!(pair[0].height + pair[0].next_height_delta, pair[1].height);
    }
}
