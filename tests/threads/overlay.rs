//! The rendering of the overlay's pages. Screenshots are written to `target/tmp/screens`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use dino_run::internal::actors::{DirectorConfig, spawn_game_actors};
use dino_run::internal::cli::{compute_screen_after, create_round_config};
use dino_run::internal::messages::{Input, Timestamped};
use dino_run::internal::model::{Language, OverlayMode, Screen};
use dino_run::internal::overlay::{
    InputLatencyTrace, OverlayPage, OverlayRenderer, OverlaySelection, OverlayState, ThreadGraph,
    TimeSelection, TimelineMode, draw_cores_page,
};
use dino_run::internal::render::{Canvas, Compositor, Scene};
use dino_run::internal::state::{StartupConfig, TickMode};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rules::{InputAutomation, Mode, Rect, Rgb};
use runtime::Runtime;
use runtime::fault_injection::InjectedFault;
use runtime::telemetry::{Activity, EventSnapshot, Registry, RuntimeConfig, ThreadEvent};

use crate::common::{TestKey, wait_for_value, wait_until};
use crate::fixture::{FixtureConfig, RuntimeFixture};
use crate::late::wait_for_cause;

const TITLE_AREA: Rect = Rect::new(8, 330, 300, 20);

/// Draws the overlay for a registry, on the test's own thread.
pub(crate) struct OverlayFixture {
    renderer: OverlayRenderer,
    compositor: Compositor,
    pub overlay: OverlayState,
    language: Language,
}

impl OverlayFixture {
    /// Starts with the full panel on the timeline page, in English.
    pub(crate) fn from_registry(registry: &Arc<Registry>) -> Self {
        Self {
            renderer: OverlayRenderer::new(registry.clone(), Arc::default(), "none".into()),
            compositor: Compositor::default(),
            overlay: OverlayState {
                mode: OverlayMode::Full,
                page: OverlayPage::Timeline,
                ..OverlayState::default()
            },
            language: Language::English,
        }
    }

    /// Freezes the timeline at the current time, zoomed to the tick that is `ticks_back` ticks
    /// before the latest.
    pub(crate) fn zoom_timeline(&mut self, ticks_back: usize) -> &mut Self {
        self.overlay.timeline_mode =
            TimelineMode::Zoomed { freeze_time: Instant::now(), ticks_back };
        self
    }

    /// Draws the initial screen and the overlay, bypassing the cached panel.
    pub(crate) fn draw_overlay(&mut self) -> &Canvas {
        let now = Instant::now();
        let scene =
            Scene::new(Screen { language: self.language, ..compute_screen_after([], now, now) });
        let canvas = self.compositor.draw_frame(&scene, self.overlay.mode, now);
        self.renderer.invalidate_panel();
        self.renderer.draw_overlay(canvas, self.overlay, &scene, now);
        canvas
    }
}

/// The pixels of `area`, which must be inside `canvas`.
pub(crate) fn read_pixels(canvas: &Canvas, area: Rect) -> Vec<Rgb> {
    let width = canvas.get_area().w;
    area.iter_points()
        .map(|point| canvas.get_pixels()[(point.y * width + point.x) as usize])
        .collect()
}

#[test]
fn overlay_pages_do_not_truncate_text_in_either_language() {
    let fixture =
        RuntimeFixture::spawn(FixtureConfig { has_io_actors: true, ..FixtureConfig::default() });
    fixture.wait_for_messages(20, "director", "reports");
    fixture.inject_fault("lane:cactus", InjectedFault::Delay(Duration::from_millis(20)));
    wait_for_cause(&fixture.registry, "lane:cactus", Activity::Injected);
    fixture.stall_thread("director");
    for language in [Language::English, Language::Chinese] {
        let mut panel =
            OverlayFixture { language, ..OverlayFixture::from_registry(&fixture.registry) };
        for page in OverlayPage::ALL {
            for item_selection in [OverlaySelection::Empty, OverlaySelection::Index(3)] {
                panel.overlay =
                    OverlayState { page, item_selection, thread_selection: 1, ..panel.overlay };
                save_screenshot(
                    panel.zoom_timeline(0).draw_overlay(),
                    &format!("{language:?}-panel-{page:?}"),
                );
            }
        }
        panel.overlay.open_incident(0);
        save_screenshot(panel.draw_overlay(), &format!("{language:?}-panel-incident"));
    }
}

fn save_screenshot(canvas: &Canvas, name: &str) {
    let output_directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screens");
    fs::create_dir_all(&output_directory).unwrap();
    canvas
        .write_png(File::create(output_directory.join(name.to_lowercase() + ".png")).unwrap())
        .unwrap();
    assert_eq!(canvas.truncated_label_count, 0, "text is truncated in {name}");
}

/// The turns are real, and are moved to random cores.
#[test]
fn cores_page_does_not_truncate_text_on_1_to_128_cores() {
    let fixture = RuntimeFixture::spawn(FixtureConfig {
        mode: Mode::Journey,
        has_io_actors: true,
        ..FixtureConfig::default()
    });
    fixture.wait_for_messages(20, "director", "reports");
    let (mut snapshot, mut rng) = (
        EventSnapshot::capture_since(&fixture.registry, fixture.registry.start_time),
        Pcg32::seed_from_u64(1),
    );
    for (core_count, language) in [1, 2, 16, 128]
        .into_iter()
        .flat_map(|count| [(count, Language::English), (count, Language::Chinese)])
    {
        snapshot.core_ids = Some((0..core_count).collect());
        for event in snapshot.threads.iter_mut().flat_map(|(_, events)| events) {
            if let ThreadEvent::Turn(turn) = event {
                turn.core = Some(rng.random_range(0..core_count));
            }
        }
        let selections = [
            ("live", TimeSelection::from_latest_events(&snapshot, ("", ""), language)),
            ("tick", TimeSelection::from_tick(&snapshot, 2, language).unwrap()),
        ];
        for (name, selection) in selections {
            let mut canvas = Canvas::default();
            canvas.begin_frame(Rect::new(0, 326, 1280, 394));
            draw_cores_page(&mut canvas, language, &selection);
            save_screenshot(&canvas, &format!("{language:?}-cores-{core_count}-{name}"));
        }
    }
}

#[test]
fn compact_table_neither_truncates_text_nor_overlaps_playfield() {
    let fixture =
        RuntimeFixture::spawn(FixtureConfig { has_io_actors: true, ..FixtureConfig::default() });
    fixture.wait_for_messages(20, "director", "reports");
    for language in [Language::English, Language::Chinese] {
        let mut panel =
            OverlayFixture { language, ..OverlayFixture::from_registry(&fixture.registry) };
        panel.overlay.mode = OverlayMode::Off;
        let playfield = panel.draw_overlay().get_area();
        let expected = read_pixels(panel.draw_overlay(), playfield);
        panel.overlay.mode = OverlayMode::Compact;
        let canvas = panel.draw_overlay();
        assert!(read_pixels(canvas, playfield) == expected && canvas.get_area().h > playfield.h);
        assert_eq!(canvas.truncated_label_count, 0);
    }
}

#[test]
fn thread_graph_contains_every_thread_channel_and_used_route() {
    let fixture =
        RuntimeFixture::spawn(FixtureConfig { has_io_actors: true, ..FixtureConfig::default() });
    fixture.wait_for_messages(20, "director", "reports");
    let (graph, threads) =
        (ThreadGraph::from_registry(&fixture.registry), fixture.registry.get_threads());
    assert!(graph.threads.iter().map(|node| node.0).eq(threads.iter().map(|thread| thread.name)));
    for (index, node) in graph.nodes.iter().enumerate() {
        assert_eq!(
            node.rect.compute_intersection(Rect::new(0, 330, 1280, 366)),
            Some(node.rect),
            "{} is outside the page area",
            node.title
        );
        assert!(
            graph.nodes[..index]
                .iter()
                .all(|other| other.rect.compute_intersection(node.rect).is_none())
        );
    }
    let columns: Vec<_> =
        graph.nodes.iter().filter_map(|node| Some((&*node.title, node.column?))).collect();
    let movers = ["dinosaur", "lane:*", "background", "ghost"].map(|title| (title, 2));
    assert_eq!(
        columns,
        [&[("clock", 0), ("director", 1)], &movers[..], &[("collision", 3), ("score", 4)]].concat()
    );

    // The graph's edges are recorded by senders. Compare them with the receivers' events.
    let (mut graph_routes, mut received_routes) = (BTreeSet::new(), BTreeSet::new());
    wait_until("the graph's edges to match the receive events", || {
        let graph = ThreadGraph::from_registry(&fixture.registry);

        graph_routes = graph
            .edges
            .iter()
            .map(|edge| {
                (graph.threads[edge.thread_indices[0]].0, edge.channel.owner, edge.channel.name)
            })
            .collect();
        for thread in &threads {
            for event in thread.get_events_since(fixture.registry.start_time) {
                if let ThreadEvent::Received(received) = event
                    && received.sender_name != "outside"
                {
                    received_routes.insert((
                        received.sender_name,
                        thread.name,
                        received.channel_name,
                    ));
                }
            }
        }
        graph_routes == received_routes
    });
    assert!(graph_routes.contains(&("lane:bird", "collision", "poses")));
}

#[test]
fn input_latency_trace_follows_jump_to_frame_and_sound() {
    let fixture = RuntimeFixture::spawn(FixtureConfig {
        mode: Mode::Easy,
        automation: InputAutomation::default(),
        has_io_actors: true,
        ..FixtureConfig::default()
    });
    fixture.wait_for_messages(2, "director", "reports");
    let press_time = Instant::now();
    fixture.window.input.post_message(Timestamped(TestKey::Space.to_press(), press_time));
    let trace = wait_for_value("the input latency trace", || {
        InputLatencyTrace::from_key_press(&fixture.registry, press_time, Instant::now())
    });
    let channels: Vec<_> = trace.frame_hops.iter().map(|(_, hop)| hop.channel_name).collect();
    assert_eq!(channels, ["input", "ticks", "poses", "collisions", "reports", "redraws"]);
    assert!(trace.frame_hops.windows(2).all(|hops| hops[0].1.receive_time <= hops[1].1.send_time));
    assert_eq!(trace.audio_hop.0, "audio");
}

#[test]
fn zoomed_timeline_shows_no_tick_on_initial_menu() {
    let mut runtime = Runtime::new(RuntimeConfig::default());
    let director_config =
        create_round_config(Mode::Easy, 1, InputAutomation::default(), TickMode::Clock);
    let io_actors = spawn_game_actors(
        &mut runtime,
        DirectorConfig { startup_config: StartupConfig::default(), ..director_config },
    );
    let director = runtime.registry.find_thread("director").unwrap();
    (0..3).for_each(|_| {
        io_actors.window.input.post_message(Timestamped::now(TestKey::Down.to_press()))
    });
    wait_until("6 director events", || {
        director.get_events_since(runtime.registry.start_time).len() >= 6
    });

    let draw_title = |registry| {
        read_pixels(
            OverlayFixture::from_registry(registry).zoom_timeline(0).draw_overlay(),
            TITLE_AREA,
        )
    };
    assert!(
        draw_title(&runtime.registry)
            == draw_title(&Arc::new(Registry::new(RuntimeConfig::default())))
    );
}

#[test]
fn zoomed_timeline_advances_after_step() {
    let fixture = RuntimeFixture::spawn(FixtureConfig::default());
    fixture.wait_for_messages(2, "director", "reports");
    fixture.tap_key(TestKey::Enter);
    fixture.wait_until_idle();
    let mut panel = OverlayFixture::from_registry(&fixture.registry);
    let initial_title = read_pixels(panel.zoom_timeline(0).draw_overlay(), TITLE_AREA);
    panel.overlay.step_count += 1;
    fixture.send_input(Input::Step);
    wait_until("the title to show the next tick", || {
        read_pixels(panel.draw_overlay(), TITLE_AREA) != initial_title
    });
}
