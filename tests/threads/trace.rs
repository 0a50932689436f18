//! The trace has the structure that Perfetto needs.

use std::collections::HashMap;

use rules::Mode;
use serde_json::Value;
use tempfile::TempDir;

use crate::common::run_expecting_json;

/// Runs `simulate` on the autopilot for `tick_count` ticks, and returns its trace events.
pub(crate) fn record_simulation_trace(tick_count: u64) -> Vec<Value> {
    record_command_trace(&format!("simulate --mode hard --seed 1 --autopilot --ticks {tick_count}"))
}

fn record_command_trace(command: &str) -> Vec<Value> {
    let directory = TempDir::new().unwrap();
    run_expecting_json(directory.path(), &format!("{command} --trace trace.json"));
    let trace: Value =
        serde_json::from_slice(&std::fs::read(directory.path().join("trace.json")).unwrap())
            .unwrap();
    trace["traceEvents"].as_array().unwrap().clone()
}

/// Converts `event[field]` from microseconds to nanoseconds. Panics if it is not a number.
pub(crate) fn get_nanoseconds(event: &Value, field: &str) -> u64 {
    (event[field].as_f64().unwrap() * 1000.0).round() as u64
}

#[test]
fn slices_nest_and_flow_events_point_forward_between_expected_threads() {
    const TICK_COUNT: usize = 200;
    let events = record_simulation_trace(TICK_COUNT as u64);
    let filter_by_phase =
        |phase: &'static str| events.iter().filter(move |event| event["ph"] == phase);
    let name_events = filter_by_phase("M").filter(|event| event["name"] == "thread_name");
    let thread_names: HashMap<_, _> =
        name_events.map(|event| (&event["tid"], event["args"]["name"].as_str().unwrap())).collect();
    let mut slices: HashMap<&Value, Vec<(u64, u64)>> = HashMap::new();
    for slice in filter_by_phase("X") {
        slices.entry(&slice["tid"]).or_default().push((
            get_nanoseconds(slice, "ts"),
            get_nanoseconds(slice, "ts") + get_nanoseconds(slice, "dur"),
        ));
    }
    for slices in slices.values() {
        assert!(
            !slices.iter().any(|a| slices.iter().any(|b| a.0 < b.0 && b.0 < a.1 && a.1 < b.1)),
            "slices partly overlap"
        );
    }
    let find_innermost_start = |event: &Value| {
        let enclosing = slices[&event["tid"]]
            .iter()
            .filter(|slice| (slice.0..slice.1).contains(&get_nanoseconds(event, "ts")));
        enclosing.map(|slice| slice.0).max().expect("flow event is outside every slice")
    };

    let flow_starts: HashMap<_, _> =
        filter_by_phase("s").map(|start| (&start["id"], start)).collect();
    assert_eq!(flow_starts.len(), filter_by_phase("f").count());
    let mut flow_counts: HashMap<(&str, &str), usize> = HashMap::new();
    for finish in filter_by_phase("f") {
        let start = flow_starts[&finish["id"]];
        assert_eq!(
            (&start["name"], &start["cat"], finish["bp"].as_str()),
            (&finish["name"], &finish["cat"], Some("e"))
        );
        assert!(
            get_nanoseconds(start, "ts") < get_nanoseconds(finish, "ts")
                && find_innermost_start(start) < find_innermost_start(finish)
        );
        *flow_counts
            .entry((thread_names[&start["tid"]], thread_names[&finish["tid"]]))
            .or_default() += 1;
    }
    // These two channels keep only the latest message, so their counts vary.
    assert!(
        flow_counts.remove(&("director", "background")).is_some_and(|count| count <= TICK_COUNT)
    );
    flow_counts.remove(&("director", "clock"));
    let movers =
        Mode::Hard.iter_lanes().map(|lane| lane.get_config().thread_name).chain(["dinosaur"]);
    let ring_edges = movers
        .flat_map(|mover| [("director", mover), (mover, "collision")])
        .chain([("collision", "score"), ("score", "director")]);
    assert_eq!(flow_counts, ring_edges.map(|edge| (edge, TICK_COUNT)).collect());
}

#[test]
fn depth_counter_increments_on_send_and_decrements_on_receive() {
    let mut events = record_simulation_trace(50);
    events.retain(|event| event["name"] == "dinosaur mailbox: ticks");
    events.sort_by_key(|event| get_nanoseconds(event, "ts"));
    let depths: Vec<_> =
        events.iter().map(|event| event["args"]["depth"].as_u64().unwrap()).collect();
    assert_eq!(depths, [1, 0].repeat(50));
}

#[test]
fn turn_slice_has_tick_and_message_args() {
    let events = record_simulation_trace(50);
    let turns = events.iter().filter(|event| event["ph"] == "X" && event["name"] == "score");
    let turns = turns.map(|turn| &turn["args"]).filter(|args| args["tick"].is_u64());
    let actual: Vec<_> =
        turns.map(|args| format!("{}, {}", args["tick"], args["message"])).collect();
    let expected = (1..=50).map(|tick| format!("{tick}, \"tick {tick}: no hit\""));
    assert_eq!(actual, expected.collect::<Vec<_>>());
}

#[test]
fn lab_trace_contains_turns_of_lab_threads() {
    for (lab, threads) in [
        ("torn --schedule mover,collision", ["collision", "mover"]),
        ("backpressure", ["painter", "game"]),
    ] {
        let events = record_command_trace(&format!("lab {lab} --headless"));
        for thread in threads {
            assert!(
                events.iter().any(|event| event["ph"] == "X" && event["name"] == thread),
                "{thread}"
            );
        }
    }
}

#[test]
fn long_trace_retains_only_most_recent_events() {
    let report_count = record_simulation_trace(12_000)
        .iter()
        .filter(|event| event["ph"] == "f" && event["name"] == "reports")
        .count();
    // Collision's event buffer fills first, at two events per pose and one per collision result.
    // The trace is truncated in the middle of a tick.
    assert!(
        report_count.abs_diff(36_000 / (2 * (1 + Mode::Hard.iter_lanes().count()) + 1)) <= 1,
        "{report_count}"
    );
}

#[test]
fn with_jitter_only_critical_mover_of_each_tick_is_sender_of_last_pose() {
    let events =
        record_command_trace("simulate --mode journey --seed 1 --autopilot --ticks 500 --chaos 3");
    let mut last_senders = HashMap::new();
    for turn in events.iter().filter(|event| event["ph"] == "X" && event["name"] == "collision") {
        let (tick, message) =
            (turn["args"]["tick"].as_u64().unwrap(), turn["args"]["message"].as_str().unwrap());
        // A lane's label is "tick 1: stone at []", and the dinosaur's "tick 1: Run(0) at height 0".
        let sender = if message.contains("height") {
            "dinosaur".to_owned()
        } else {
            format!("lane:{}", message.split(' ').nth(2).unwrap())
        };
        last_senders.insert(tick, (sender, turn["args"]["critical"] == true));
    }
    let mut critical_movers: Vec<_> =
        (events.iter().filter(|event| event["args"]["critical"] == true))
            .map(|turn| (turn["args"]["tick"].as_u64(), turn["name"].as_str().unwrap()))
            .filter(|&(_, name)| name == "dinosaur" || name.starts_with("lane:"))
            .collect();
    critical_movers.sort();
    let expected: Vec<_> = (1..=500).map(|tick| (Some(tick), &*last_senders[&tick].0)).collect();
    assert_eq!(critical_movers, expected);
    assert!(last_senders.values().all(|&(_, is_critical)| is_critical));
    assert!(
        expected.iter().map(|&(_, name)| name).collect::<std::collections::BTreeSet<_>>().len() > 2
    );
}
