//! The source code matches ARCHITECTURE.md.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use dino_run::internal::actors::{ToWindow, WINDOW_THREAD_NAME};
use dino_run::internal::frame_renderer::WindowState;
use dino_run::internal::messages::{FaultInjectionStatus, Input, Timestamped};
use dino_run::internal::model::{Command, Page, Setting, Size};
use dino_run::internal::overlay::OverlayState;
use rules::{LaneId, Mode, Point};
use runtime::OverflowPolicy;
use runtime::telemetry::{Registry, ThreadEvent};

use crate::common::{TestKey, create_gamepad_tap, list_files, parse_automation, wait_until};
use crate::fixture::{FixtureConfig, RuntimeFixture};

const ARCHITECTURE_DOC: &str = include_str!("../../ARCHITECTURE.md");
/// The modules of `src/`, highest layer first. Cargo enforces the layering of the other crates.
const LAYERS: [&str; 13] = [
    "cli",
    "window",
    "actors",
    "lab",
    "frame_renderer",
    "overlay",
    "render",
    "audio",
    "gamepad",
    "storage",
    "state",
    "messages",
    "model",
];

/// Asserts that no line of `layer`, a module path relative to `src/`, contains any of `patterns`.
/// Comment lines are ignored.
#[track_caller]
fn assert_source_excludes(layer: &str, patterns: &[&str]) {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer);
    let paths = if directory.is_dir() {
        list_files(&directory)
    } else {
        vec![directory.with_extension("rs")]
    };
    for path in paths {
        for line in
            fs::read_to_string(&path).unwrap().lines().filter(|line| !line.trim().starts_with("//"))
        {
            assert!(
                !patterns.iter().any(|pattern| line.contains(pattern)),
                "{}: {line}",
                path.display()
            );
        }
    }
}

fn normalize_lane_name(name: &str) -> &str {
    if name.starts_with("lane:") { "lane:*" } else { name }
}

/// `alloc::boxed::Box<dino_run::Screen>` becomes `Box<Screen>`.
fn strip_module_paths(type_name: &str) -> String {
    let strip_path = |part: &str| part.rsplit("::").next().unwrap().to_owned();
    type_name.split_inclusive(['<', '(', ' ']).map(strip_path).collect()
}

fn collect_sender_names(registry: &Registry, owner: &str, channel: &str) -> BTreeSet<String> {
    let events = registry.find_thread(owner).unwrap().get_events_since(registry.start_time);
    let get_sender = |event| match event {
        ThreadEvent::Received(received)
            if received.channel_name == channel && received.sender_name != "outside" =>
        {
            Some(received.sender_name)
        }
        _ => None,
    };
    events
        .into_iter()
        .filter_map(get_sender)
        .map(|name| normalize_lane_name(name).to_owned())
        .collect()
}

/// Returns a fixture in which a message has been received on every channel except `failures`.
fn exercise_all_channels() -> RuntimeFixture {
    let fixture = RuntimeFixture::spawn(FixtureConfig {
        has_io_actors: true,
        automation: parse_automation("1+jump,2-jump"),
        ..FixtureConfig::default()
    });
    let wait_for_message =
        |owner, channel| wait_until(channel, || fixture.count_received(owner, channel) > 0);
    let run_session = || {
        std::fs::create_dir(fixture.data_directory.path().join("settings.toml")).unwrap();
        fixture.tap_key(TestKey::M);
        fixture.tap_key(TestKey::Down);
        fixture.window.pointer.post_message(Timestamped::now(Point::default()));
        fixture.window.fault_status.post_message(FaultInjectionStatus::Inactive);
        let (size, overlay) = (Some(Size { width: 8, height: 3 }), OverlayState::default());
        let refresh_period = std::time::Duration::from_millis(16);
        fixture.window.window_state.post_message(WindowState { size, refresh_period, overlay });
        wait_for_message("storage", "runs");
        // Journey has the other lanes, and its second run has a ghost.
        wait_until("the menu screen", || {
            fixture.send_input(Input::ActivateButton(Command::Menu));
            fixture.window.inbox.take_pending_messages().any(
                |message| matches!(message, ToWindow::Screen(screen) if screen.page == Page::Menu),
            )
        });
        wait_until("render to receive a ghost view", || {
            fixture.send_input(Input::ActivateButton(Command::Menu));
            fixture.send_input(Input::ActivateButton(Command::Play(Mode::Journey)));
            fixture.wait_for_messages(12, "director", "reports");
            fixture.tap_key(TestKey::Escape);
            fixture.count_received("render", "ghost") > 0
        });
        wait_until("the full-screen toggle", || {
            fixture.send_input(Input::ActivateButton(Command::Menu));
            fixture.send_input(Input::ActivateButton(Command::Settings));
            fixture.send_input(Input::ActivateButton(Command::ChangeSetting(Setting::FullScreen)));
            fixture
                .window
                .inbox
                .take_pending_messages()
                .any(|message| matches!(message, ToWindow::ToggleFullScreen(_)))
        });
        fixture.send_gamepad_events(create_gamepad_tap(gilrs::Button::East));
        wait_until("the director to receive gamepad input", || {
            collect_sender_names(&fixture.registry, "director", "input").len() == 2
        });
        fixture.send_input(Input::ActivateButton(Command::Labs));
        [TestKey::Enter, TestKey::One, TestKey::Two, TestKey::One, TestKey::Two]
            .into_iter()
            .for_each(|key| fixture.tap_key(key));
        let used_channels = fixture
            .registry
            .get_channels()
            .into_iter()
            .filter(|channel| channel.name != "failures");
        used_channels.for_each(|channel| wait_for_message(channel.owner, channel.name));
    };
    fixture.runtime.register_current_thread(WINDOW_THREAD_NAME)(run_session).unwrap();
    fixture
}

/// Checks the row order, and every column except the reason.
#[test]
fn channel_table_matches_wiring() {
    let section =
        ARCHITECTURE_DOC.split("\n## ").find(|section| section.starts_with("Channels")).unwrap();
    let parse_row = |line: &str| {
        let cells: Vec<_> = line.split('|').map(|cell| cell.trim().replace('`', "")).collect();
        let mut cells = cells[1..7].to_vec();
        // Senders in parentheses are not threads of the game.
        let senders: BTreeSet<_> =
            cells[2].split(", ").filter(|name| !name.starts_with('(')).collect();
        cells[2] = format!("{senders:?}");
        cells
    };
    let documented: Vec<_> =
        section.lines().filter(|line| line.starts_with("| `")).map(parse_row).collect();

    let registry = exercise_all_channels().registry.clone();
    let mut channels = registry.get_channels();
    let threads = registry.get_threads();
    channels.sort_by_key(|channel| threads.iter().position(|thread| thread.name == channel.owner));
    let wired = channels.iter().map(|channel| {
        let policy = match channel.overflow_policy {
            OverflowPolicy::Block => "block",
            OverflowPolicy::KeepLatest => "keep latest",
            OverflowPolicy::DropNewest => "drop newest",
            OverflowPolicy::Unbounded => panic!("{} is unbounded", channel.name),
        };
        let capacity = match channel.capacity.unwrap() {
            capacity if channel.name == "poses" && capacity == 1 + LaneId::get_count() => {
                "1 + lanes".to_owned()
            }
            capacity => capacity.to_string(),
        };
        let senders = format!("{:?}", collect_sender_names(&registry, channel.owner, channel.name));
        let [owner, name] =
            [channel.owner, channel.name].map(|name| normalize_lane_name(name).to_owned());
        vec![
            owner,
            name,
            senders,
            strip_module_paths(channel.message_type),
            capacity,
            policy.to_owned(),
        ]
    });
    let mut wired: Vec<_> = wired.collect();
    wired.dedup();
    documented.iter().zip(&wired).for_each(|(documented, wired)| assert_eq!(documented, wired));
    assert_eq!(documented.len(), wired.len());
}

#[test]
fn tests_named_in_architecture_doc_exist() {
    let paths = list_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests"));
    let source: String = paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    let section =
        ARCHITECTURE_DOC.split("\n## ").find(|section| section.starts_with("Invariants")).unwrap();
    let test_names: Vec<_> = section
        .split('`')
        .skip(1)
        .step_by(2)
        .filter(|code_span| code_span.matches('_').count() > 3)
        .collect();
    assert!(test_names.len() >= 10);
    test_names.iter().for_each(|name| assert!(source.contains(&format!("fn {name}(")), "{name}"));
}

#[test]
fn game_state_uses_no_locks_or_atomics() {
    for layer in
        ["actors", "frame_renderer", "overlay", "render", "storage", "state", "messages", "model"]
    {
        assert_source_excludes(layer, &["Mutex", "RwLock", "sync::atomic", "RefCell"]);
    }
}

#[test]
fn rules_do_not_depend_on_threads_time_or_files() {
    assert_source_excludes("state", &["std::thread", "::now()", "std::fs", "crossbeam"]);
}

#[test]
fn imports_follow_layer_order_and_only_runtime_spawns_threads() {
    for (depth, layer) in LAYERS.iter().enumerate() {
        let higher_layers: Vec<_> =
            LAYERS[..depth].iter().map(|higher| format!("crate::{higher}")).collect();
        assert_source_excludes(
            layer,
            &higher_layers.iter().map(String::as_str).collect::<Vec<_>>(),
        );
    }
    // Two labs demonstrate OS threads and use `std::thread`, so only the lab harness is checked.
    for layer in LAYERS[1..].iter().map(|&name| if name == "lab" { "lab/harness" } else { name }) {
        assert_source_excludes(layer, &["std::thread"]);
    }
    let peers = ["render", "audio", "gamepad", "storage", "state"];
    for layer in peers {
        let others =
            peers.iter().filter(|&&peer| peer != layer).map(|peer| format!("crate::{peer}"));
        others.for_each(|other| assert_source_excludes(layer, &[&other]));
    }
    assert_source_excludes("actors", &["InjectedFault::", "Registry", "jitter", "trace"]);
}

#[test]
fn thread_name_literals_appear_only_in_wiring() {
    let threads =
        RuntimeFixture::spawn(FixtureConfig { has_io_actors: true, ..FixtureConfig::default() })
            .registry
            .get_threads();
    let names = threads.iter().map(|thread| thread.name).chain([WINDOW_THREAD_NAME]);
    let literals: Vec<_> = names.map(|name| format!("{name:?}")).collect();
    for layer in [
        "window",
        "frame_renderer",
        "overlay",
        "render",
        "audio",
        "state",
        "messages",
        "model",
        "../crates/runtime/src",
    ] {
        assert_source_excludes(layer, &literals.iter().map(String::as_str).collect::<Vec<_>>());
    }
}
