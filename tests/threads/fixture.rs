//! A fixture that runs the game's threads without a window. The test replaces the window thread
//! and, by default, the storage thread.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use dino_run::internal::actors::{
    DirectorConfig, IoResources, ToStorage, ToWindow, WindowChannels, spawn_game_actors,
};
use dino_run::internal::cli::create_round_config;
use dino_run::internal::frame_renderer::{FrameRenderer, WindowState};
use dino_run::internal::messages::{FinishedRun, GhostResponse, Input, RunRecord, Timestamped};
use dino_run::internal::model::{Screen, Settings, Size, Volume};
use dino_run::internal::overlay::{OverlayRenderer, OverlayState};
use dino_run::internal::render::{Canvas, PresentMode, Presenter};
use dino_run::internal::state::{InitialPage, StartupConfig, TickMode};
use dino_run::internal::storage::{SettingsFile, Store};
use dino_run::lab::LABS;
use dino_run::lab::harness::{Lab, LabConfig};
use rules::{Biome, CourseCode, CourseRequest, Ghost, GhostSample, InputAutomation, Mode, RoundId};
use runtime::fault_injection::InjectedFault;
use runtime::telemetry::{ChannelStats, Registry, RuntimeConfig, ThreadEvent, ThreadState};
use runtime::{Address, Inbox, PendingList, Runtime};
use tempfile::TempDir;

use crate::common::{TestKey, wait_for_value, wait_until};

pub(crate) const SEED: u64 = 7;

pub(crate) struct FixtureConfig {
    pub mode: Mode,
    /// If set, the first round is a practice of this biome, and `mode` is ignored.
    pub practice_biome: Option<Biome>,
    pub automation: InputAutomation,
    pub tick_mode: TickMode,
    /// The simulated refresh rate of the display, in Hz.
    pub frame_rate: u32,
    pub runtime_config: RuntimeConfig,
    /// Whether to spawn the audio, storage, lab and gamepad threads too.
    pub has_io_actors: bool,
    pub labs: &'static [&'static Lab],
}

impl Default for FixtureConfig {
    fn default() -> Self {
        // Tracing enlarges the event buffers, so that tests can count events from the start.
        let runtime_config = RuntimeConfig { is_tracing: true, ..RuntimeConfig::default() };
        Self {
            mode: Mode::Hard,
            practice_biome: None,
            automation: InputAutomation::with_autopilot(),
            tick_mode: TickMode::Clock,
            frame_rate: 60,
            runtime_config,
            has_io_actors: false,
            labs: LABS,
        }
    }
}

/// A presenter that counts frames and discards them.
struct FrameCounter(Arc<AtomicUsize>);

impl Presenter for FrameCounter {
    fn get_description(&self) -> String {
        "a counter".into()
    }

    fn get_present_mode(&self) -> PresentMode {
        PresentMode::Mailbox
    }

    fn present_frame(&mut self, _: &Canvas, _: Size) -> anyhow::Result<()> {
        self.0.fetch_add(1, SeqCst);
        Ok(())
    }
}

pub(crate) struct RuntimeFixture {
    pub runtime: Runtime,
    pub registry: Arc<Registry>,
    pub window: WindowChannels,
    pub data_directory: TempDir,
    pub unsaved_runs: PendingList<RunRecord>,
    /// `None` with `has_io_actors`, because the storage thread then owns the inbox.
    storage_inbox: Option<Inbox<ToStorage>>,
    ghosts_to_director: Address<GhostResponse>,
    frame_count: Arc<AtomicUsize>,
    pub gamepad_sender: crossbeam_channel::Sender<gilrs::EventType>,
}

impl RuntimeFixture {
    /// Spawns the threads, which start a round of `config.mode` on [`SEED`]. Audio is muted.
    pub(crate) fn spawn(config: FixtureConfig) -> Self {
        let (mut runtime, data_directory, frame_count) =
            (Runtime::new(config.runtime_config), TempDir::new().unwrap(), Arc::default());
        let registry = runtime.registry.clone();
        let zero_volume = Volume::from_clamped(0);
        let director_config =
            create_round_config(config.mode, SEED, config.automation, config.tick_mode);
        let startup_config = StartupConfig {
            initial_page: match config.practice_biome {
                Some(biome) => InitialPage::Practice(biome, CourseRequest::Seed(SEED)),
                None => director_config.startup_config.initial_page,
            },
            mute_override: true,
            labs: config.labs.iter().map(|lab| lab.get_first_page()).collect(),
            // Some tests press M, and the machine may have speakers.
            settings: Settings { music: zero_volume, effects: zero_volume, ..Settings::default() },
            ..director_config.startup_config
        };
        let unsaved_runs = director_config.unsaved_records.clone();
        let io_actors =
            spawn_game_actors(&mut runtime, DirectorConfig { startup_config, ..director_config });
        let ghosts_to_director = io_actors.storage.ghosts_to_director.clone();
        let overlay = OverlayRenderer::new(registry.clone(), Arc::default(), String::new());
        let frame_renderer =
            FrameRenderer::new(Box::new(FrameCounter(Arc::clone(&frame_count))), overlay);
        let (gamepad_sender, gamepad_receiver) = crossbeam_channel::unbounded();
        let (window, storage_inbox) = if config.has_io_actors {
            let settings = SettingsFile::from_data_directory(data_directory.path());
            let store = Store::new(data_directory.path(), settings, unsaved_runs.clone());
            let gamepad_events = Box::new(gamepad_receiver.into_iter().map(|event| (0, event)));
            let (callback_metrics, lab_config) = (
                Arc::default(),
                LabConfig {
                    labs: config.labs,
                    registry: registry.clone(),
                    start: Default::default(),
                },
            );
            (
                io_actors.spawn_io_actors(
                    &mut runtime,
                    IoResources {
                        frame_renderer,
                        callback_metrics,
                        store,
                        lab_config,
                        gamepad_events,
                    },
                ),
                None,
            )
        } else {
            runtime.spawn("render", || io_actors.render.run_loop(frame_renderer));
            (io_actors.window, Some(io_actors.storage.inbox))
        };
        window.window_state.post_message(WindowState {
            size: Some(Size { width: 800, height: 300 }),
            refresh_period: Duration::from_secs(1) / config.frame_rate,
            overlay: OverlayState::default(),
        });
        Self {
            runtime,
            registry,
            window,
            data_directory,
            unsaved_runs,
            storage_inbox,
            ghosts_to_director,
            frame_count,
            gamepad_sender,
        }
    }

    /// Sends `input` to the director as the window does, timestamped with the current time.
    pub(crate) fn send_input(&self, input: Input) {
        self.window.input.post_message(Timestamped::now(input));
    }

    /// Sends a press and a release of `key`.
    pub(crate) fn tap_key(&self, key: TestKey) {
        self.send_input(key.to_press());
        self.send_input(key.to_release());
    }

    /// Sends the director a Journey ghost for round 1, as storage would.
    pub(crate) fn send_ghost(&self) {
        let (course, samples) =
            (CourseCode { mode: Mode::Journey, seed: SEED }, vec![GhostSample::Ducking; 999]);
        self.ghosts_to_director.post_message(GhostResponse(
            RoundId(1),
            Arc::new(Ghost { course, points: 1, samples }),
        ));
    }

    /// Queues `events` for the gamepad thread. Requires `has_io_actors`.
    pub(crate) fn send_gamepad_events(&self, events: impl IntoIterator<Item = gilrs::EventType>) {
        events.into_iter().for_each(|event| self.gamepad_sender.send(event).unwrap());
    }

    /// The stats of the first channel named `channel`. Panics if there is none.
    pub(crate) fn get_channel_stats(&self, channel: &str) -> Arc<ChannelStats> {
        self.registry.get_channels().into_iter().find(|stats| stats.name == channel).unwrap()
    }

    /// Joins the threads, and returns the runs left in storage's inbox, oldest first. Panics if a
    /// thread panicked, or with `has_io_actors`.
    pub(crate) fn shut_down_and_collect_runs(self) -> Vec<FinishedRun> {
        self.runtime.shutdown_and_join().unwrap();
        self.storage_inbox.unwrap().drain().filter_map(into_finished_run).collect()
    }

    /// The number of frames presented so far.
    pub(crate) fn get_frame_count(&self) -> usize {
        self.frame_count.load(SeqCst)
    }

    /// Sets the fault of the thread named `thread`, and does not wait for it to take effect. Panics
    /// if there is no such thread.
    pub(crate) fn inject_fault(&self, thread: &str, fault: InjectedFault) {
        self.registry.find_thread(thread).unwrap().fault_switch.set_fault(fault);
    }

    /// Injects a stall, and blocks until `thread` has begun a turn and stalled.
    pub(crate) fn stall_thread(&self, thread: &str) {
        self.inject_fault(thread, InjectedFault::Stall);
        wait_until(thread, || {
            self.registry.find_thread(thread).unwrap().get_state() == ThreadState::Stalled
        });
    }

    /// The number of messages that `thread` has received on `channel` since startup.
    pub(crate) fn count_received(&self, thread: &str, channel: &str) -> usize {
        let events =
            self.registry.find_thread(thread).unwrap().get_events_since(self.registry.start_time);
        events.iter().filter(|event| is_received_on(event, channel)).count()
    }

    /// The number of finished ticks in all rounds: the reports that the director has received.
    pub(crate) fn count_ticks(&self) -> usize {
        self.count_received("director", "reports")
    }

    /// Blocks until `thread` has received `count` more messages on `channel`. Panics on timeout.
    pub(crate) fn wait_for_messages(&self, count: usize, thread: &str, channel: &str) {
        let target_count = self.count_received(thread, channel) + count;
        wait_until(channel, || self.count_received(thread, channel) >= target_count);
    }

    /// Takes the window's messages until a screen satisfies `predicate`, and returns that screen.
    /// Panics with `description` on timeout.
    pub(crate) fn wait_for_screen(
        &self,
        description: &str,
        predicate: impl Fn(&Screen) -> bool,
    ) -> Screen {
        wait_for_value(description, || {
            self.window.inbox.take_pending_messages().find_map(|message| match message {
                ToWindow::Screen(screen) if predicate(&screen) => Some(*screen),
                _ => None,
            })
        })
    }

    /// Blocks until no tick is in flight, and every thread but `render` is waiting or stalled with
    /// an empty inbox. Panics on timeout.
    pub(crate) fn wait_until_idle(&self) {
        let is_idle = || {
            let has_queued_messages = |owner| {
                self.registry
                    .get_channels()
                    .iter()
                    .any(|channel| channel.owner == owner && channel.get_queue_length() > 0)
            };
            let mut threads =
                self.registry.get_threads().into_iter().filter(|thread| thread.name != "render");
            threads.all(|thread| {
                !has_queued_messages(thread.name)
                    && matches!(thread.get_state(), ThreadState::Waiting | ThreadState::Stalled)
            }) && self.count_received("dinosaur", "ticks") == self.count_ticks()
        };
        wait_until("all threads to be idle", || is_idle() && is_idle());
    }

    /// Takes the next run from storage's inbox, discarding the messages before it. Returns `None`
    /// if no run is queued. Panics with `has_io_actors`.
    pub(crate) fn poll_finished_run(&self) -> Option<FinishedRun> {
        self.storage_inbox.as_ref().unwrap().take_pending_messages().find_map(into_finished_run)
    }

    /// Blocks until [`Self::poll_finished_run`] returns a run. Panics on timeout.
    pub(crate) fn wait_for_finished_run(&self) -> FinishedRun {
        wait_for_value("the run to end", || self.poll_finished_run())
    }
}

/// Whether `event` is the receipt of a message on the channel named `channel`.
pub(crate) fn is_received_on(event: &ThreadEvent, channel: &str) -> bool {
    matches!(event, ThreadEvent::Received(received) if received.channel_name == channel)
}

fn into_finished_run(message: ToStorage) -> Option<FinishedRun> {
    match message {
        ToStorage::SaveRun(run) => Some(*run),
        _ => None,
    }
}
