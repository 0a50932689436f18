//! Every channel and every thread of the game.
//!
//! ```text
//! window, gamepad ──input──► director ──ticks──► dinosaur ────┐
//!                            │ ▲    ▲      ├───► lane:cactus ─┤ poses
//!       clock ◄───interval───┘ │    │      ├───► lane:stone ──┼───────► collision
//!         └────────timer───────┘    │      ├───► more lanes ──┘             │ collisions
//!                                   │      └───► background, ghost          ▼
//!                                   └─────────────── reports ──────────── score
//!
//! views ──► render        cues ──► audio        runs, settings ──► storage
//! ```
//!
//! Only the channels of the ring may block a sender, and with one tick in flight none of them ever
//! overflows. Every other channel discards a message rather than delay a tick.

use std::sync::Arc;

use rules::{LaneId, Point};
use runtime::OverflowPolicy::{Block, DropNewest, KeepLatest};
use runtime::{Address, PolledInbox, Runtime};

use super::audio::{self, ToAudio};
use super::director::{self, DirectorConfig};
use super::ghost::{self, ToGhost};
use super::render::{self, ToRender};
use super::score::{self, ToScore};
use super::storage::{self, ToStorage};
use super::{background, clock, collision, dinosaur, gamepad, lab, lane};
use crate::audio::CallbackMetrics;
use crate::frame_renderer::{FrameRenderer, WindowState};
use crate::gamepad::GamepadEvents;
use crate::lab::harness::LabConfig;
use crate::messages::{AnyView, FaultInjectionStatus, Input, Timestamped, ToggleFullScreen};
use crate::model::Screen;
use crate::state::StateEvent;
use crate::storage::Store;

/// The name of the main thread, which is registered instead of spawned.
pub const WINDOW_THREAD_NAME: &str = "window";

/// Creates every channel, spawns the game's actors, and returns the I/O actors, not yet spawned.
pub fn spawn_game_actors(runtime: &mut Runtime, config: DirectorConfig) -> IoActors {
    // First the inboxes that many threads send to. Each channel carries one message type.
    // Its arguments are a name, a capacity, an overflow policy and the variant to wrap it in.
    let mut director_inbox = runtime.create_inbox("director");
    let timer_events = director_inbox.add_channel("timer", 1, KeepLatest, StateEvent::Timer);
    let reports = director_inbox.add_channel("reports", 1, Block, StateEvent::Report);
    let input = director_inbox.add_channel("input", 64, KeepLatest, StateEvent::Input);
    let pointer = director_inbox.add_channel("pointer", 1, KeepLatest, StateEvent::Pointer);
    let fault_status = director_inbox.add_channel("faults", 1, KeepLatest, StateEvent::FaultStatus);
    let leaderboards =
        director_inbox.add_channel("leaderboards", 1, KeepLatest, StateEvent::Scores);
    let ghosts = director_inbox.add_channel("ghosts", 1, KeepLatest, StateEvent::Ghost);
    let reviews = director_inbox.add_channel("reviews", 1, KeepLatest, StateEvent::Review);
    let errors = director_inbox.add_channel("errors", 4, KeepLatest, StateEvent::ErrorNotice);
    let device = director_inbox.add_channel("device", 1, KeepLatest, StateEvent::SoundDevice);
    let solved = director_inbox.add_channel("solved", 4, KeepLatest, StateEvent::LabSolved);

    let mut render_inbox = runtime.create_inbox("render");
    let screens = render_inbox.add_channel("screens", 1, KeepLatest, ToRender::Screen);
    let window_state = render_inbox.add_channel("window state", 1, KeepLatest, ToRender::Window);
    let redraws = render_inbox.add_channel("redraws", 1, KeepLatest, ToRender::Redraw);
    let lab_views = render_inbox.add_channel("lab", 1, KeepLatest, ToRender::Lab);
    // A second inbox, which never wakes render. With a channel each, no view evicts another's.
    let mut view_inbox = runtime.create_polled_inbox("render");

    let mut audio_inbox = runtime.create_inbox("audio");
    let audio_state = audio_inbox.add_channel("state", 1, KeepLatest, ToAudio::State);
    let to_audio = audio_inbox.add_channel("cues", 8, DropNewest, ToAudio::Cue);
    let failures = audio_inbox.add_channel("failures", 1, KeepLatest, ToAudio::DeviceFailed);

    let mut storage_inbox = runtime.create_inbox("storage");
    let runs = storage_inbox.add_channel("runs", 256, DropNewest, ToStorage::SaveRun);
    let settings = storage_inbox.add_channel("settings", 1, KeepLatest, ToStorage::SaveSettings);
    let solved_labs_to_storage =
        storage_inbox.add_channel("solved", 64, DropNewest, ToStorage::SaveSolvedLab);
    let reads = storage_inbox.add_channel("reads", 1, KeepLatest, ToStorage::ReadLeaderboard);
    let lookups = storage_inbox.add_channel("lookups", 1, KeepLatest, ToStorage::FindGhost);

    let mut score_inbox = runtime.create_inbox("score");
    let to_score = score_inbox.add_channel("collisions", 1, Block, ToScore::CollisionResult);
    let high_scores = score_inbox.add_channel("high scores", 1, KeepLatest, ToScore::HighScores);

    let mut window_inbox = runtime.create_polled_inbox(WINDOW_THREAD_NAME);
    let screens_to_window = window_inbox.add_channel("screens", 1, KeepLatest, ToWindow::Screen);
    let toggles_to_window =
        window_inbox.add_channel("toggles", 1, KeepLatest, ToWindow::ToggleFullScreen);

    let mover_count = 1 + LaneId::get_count();
    let (to_collision, collision_inbox) = runtime.channel("collision", "poses", mover_count, Block);
    let (to_clock, clock_inbox) = runtime.channel("clock", "interval", 1, KeepLatest);
    let (to_lab, lab_inbox) = runtime.channel("lab", "commands", 32, KeepLatest);

    // Then the actors, each with its inbox and the addresses that it sends to.
    let (to_dinosaur, dinosaur_inbox) = runtime.channel("dinosaur", "ticks", 1, Block);
    let dinosaur = dinosaur::Actor {
        inbox: dinosaur_inbox,
        to_collision: to_collision.clone(),
        to_render: view_inbox.add_channel("dinosaur", 1, KeepLatest, AnyView::Dinosaur),
        to_audio: to_audio.clone(),
    };

    let (mut lanes, mut to_lanes) = (Vec::new(), Vec::new());
    for id in LaneId::iter_all() {
        let name = id.get_config().thread_name;
        let (to_lane, lane_inbox) = runtime.channel(name, "ticks", 1, Block);
        to_lanes.push(to_lane);
        lanes.push(lane::Actor {
            inbox: lane_inbox,
            to_collision: to_collision.clone(),
            to_render: view_inbox
                .add_channel(name, 1, KeepLatest, move |view| AnyView::Lane(id, view)),
            to_audio: to_audio.clone(),
        });
    }

    let (to_background, background_inbox) = runtime.channel("background", "ticks", 1, KeepLatest);
    let background = background::Actor {
        inbox: background_inbox,
        to_render: view_inbox.add_channel("background", 1, KeepLatest, AnyView::Scenery),
    };

    let mut ghost_inbox = runtime.create_inbox("ghost");
    let ticks_to_ghost = ghost_inbox.add_channel("ticks", 1, KeepLatest, ToGhost::Tick);
    let crashes_to_ghost = ghost_inbox.add_channel("crashes", 1, KeepLatest, ToGhost::Crash);
    let ghost = ghost::Actor {
        inbox: ghost_inbox,
        to_render: view_inbox.add_channel("ghost", 1, KeepLatest, AnyView::Ghost),
        to_director: reviews,
    };

    let collision = collision::Actor { inbox: collision_inbox, to_score };
    let score = score::Actor {
        inbox: score_inbox,
        to_director: reports.clone(),
        to_render: view_inbox.add_channel("score", 1, KeepLatest, AnyView::Score),
        to_audio: to_audio.clone(),
    };
    let clock = clock::Actor { inbox: clock_inbox, to_director: timer_events };
    let director = director::Actor {
        inbox: director_inbox,
        to_clock,
        to_dinosaur,
        to_lanes,
        to_background,
        ticks_to_ghost,
        crashes_to_ghost,
        screens_to_render: screens,
        redraws_to_render: redraws,
        timer_events_to_render: view_inbox.add_channel("director", 1, KeepLatest, AnyView::Timer),
        state_to_audio: audio_state,
        cues_to_audio: to_audio,
        runs_to_storage: runs,
        settings_to_storage: settings,
        leaderboard_requests_to_storage: reads,
        ghost_requests_to_storage: lookups,
        solved_labs_to_storage,
        screens_to_window,
        toggles_to_window,
        to_lab,
    };

    runtime.describe_ring(&reports, &view_inbox); // For the overlay.

    // Last, a thread for each, in the order in which a tick passes through them.
    runtime.spawn("clock", || clock.run_loop());
    runtime.spawn("director", || director.run_loop(config));
    runtime.spawn("dinosaur", || dinosaur.run_loop());
    for (id, lane) in LaneId::iter_all().zip(lanes) {
        runtime.spawn(id.get_config().thread_name, move || lane.run_loop(id));
    }
    runtime.spawn("background", || background.run_loop());
    runtime.spawn("ghost", || ghost.run_loop());
    runtime.spawn("collision", || collision.run_loop());
    runtime.spawn("score", || score.run_loop());

    IoActors {
        gamepad: gamepad::Actor {
            inbox: runtime.create_inbox("gamepad"),
            to_director: input.clone(),
        },
        window: WindowChannels { inbox: window_inbox, input, pointer, fault_status, window_state },
        lab: lab::Actor { inbox: lab_inbox, to_render: lab_views, to_director: solved },
        render: render::Actor { inbox: render_inbox, view_inbox },
        audio: audio::Actor { inbox: audio_inbox, to_self: failures, to_director: device },
        storage: storage::Actor {
            inbox: storage_inbox,
            leaderboards_to_director: leaderboards,
            ghosts_to_director: ghosts,
            errors_to_director: errors,
            to_score: high_scores,
        },
    }
}

/// The actors that perform I/O. The ring runs identically if they are never spawned, which is how
/// `simulate` runs without a display, an audio device or a disk.
pub struct IoActors {
    pub window: WindowChannels,
    pub render: render::Actor,
    pub audio: audio::Actor,
    pub storage: storage::Actor,
    pub lab: lab::Actor,
    pub gamepad: gamepad::Actor,
}

/// A variant for each of the window thread's channels.
pub enum ToWindow {
    /// The current screen, for the window's size, key bindings and accessibility tree.
    Screen(Box<Screen>),
    /// Enters or leaves full-screen mode.
    ToggleFullScreen(ToggleFullScreen),
}

/// The channel endpoints of the window thread.
pub struct WindowChannels {
    /// The window thread blocks on the OS event queue, so it polls this only when woken.
    pub inbox: PolledInbox<ToWindow>,
    /// To the director: keys, buttons and window events.
    pub input: Address<Timestamped<Input>>,
    /// To the director: the latest pointer position.
    pub pointer: Address<Timestamped<Point>>,
    /// To the director: whether the overlay is injecting a fault.
    pub fault_status: Address<FaultInjectionStatus>,
    /// To render: the size, the refresh period and the overlay's state.
    pub window_state: Address<WindowState>,
}

/// The resources that move into the I/O threads.
pub struct IoResources {
    /// For the render thread.
    pub frame_renderer: FrameRenderer,
    /// For the audio thread. The overlay reads them.
    pub callback_metrics: Arc<CallbackMetrics>,
    /// For the storage thread.
    pub store: Store,
    /// For the lab thread.
    pub lab_config: LabConfig,
    /// For the gamepad thread.
    pub gamepad_events: GamepadEvents,
}

impl IoActors {
    /// Spawns the I/O threads, and returns the endpoints that the main thread keeps.
    pub fn spawn_io_actors(self, runtime: &mut Runtime, resources: IoResources) -> WindowChannels {
        runtime
            .spawn_with_join_timeout("render", || self.render.run_loop(resources.frame_renderer));
        runtime
            .spawn_with_join_timeout("audio", || self.audio.run_loop(resources.callback_metrics));
        runtime.spawn("storage", || self.storage.run_loop(resources.store));
        // A student's lab can hang, as a driver can.
        runtime.spawn_with_join_timeout("lab", || self.lab.run_loop(resources.lab_config));
        runtime.spawn_detached("gamepad", || self.gamepad.run_loop(resources.gamepad_events));
        self.window
    }
}
