//! A fixture that drives the user interface directly, with a manually advanced clock.

use std::sync::Arc;
use std::time::{Duration, Instant};

use dino_run::internal::messages::{Input, InputSource, LabCommand, LabView, TimerEvent};
use dino_run::internal::model::{
    Button, Command, LabAction, LabPage, LeaderboardState, RoundOutcome, RoundPhase, RunDuration,
    ScoreSummary, Screen,
};
use dino_run::internal::state::{InitialPage, RoundManager, StartupConfig, Ui, UiEffect, UiEvent};
use dino_run::lab::LABS;
use dino_run::lab::harness::{LabConfig, LabManager};
use rules::{
    Assistance, CourseRequest, Engine, InputAutomation, KeyChange, Mode, Point, TickReport,
    review_crash,
};
use runtime::Runtime;

use crate::common::{TestKey, parse_automation};

pub(crate) const TODAY: u64 = 20_271_228;

pub(crate) struct UiFixture {
    pub ui: Ui,
    pub now: Instant,
    /// Every effect emitted so far, oldest first.
    pub effects: Vec<UiEffect>,
    /// Starts and finishes rounds, as it does in `GameState`.
    pub round_manager: RoundManager,
    pub get_date: fn() -> u64,
}

impl UiFixture {
    /// Creates a fixture with no input automation.
    pub(crate) fn from_config(config: StartupConfig) -> Self {
        Self::with_automation(config, InputAutomation::default())
    }

    /// Creates a fixture whose rounds use `automation`, and applies the startup effects.
    pub(crate) fn with_automation(config: StartupConfig, automation: InputAutomation) -> Self {
        let (ui, initial_effects) = Ui::from_config(config);
        let round_manager = RoundManager::new(1, automation);
        let mut fixture = Self {
            ui,
            now: Instant::now(),
            effects: Vec::new(),
            round_manager,
            get_date: || TODAY,
        };
        fixture.apply_effects(initial_effects);
        fixture
    }

    /// Creates a fixture that starts in a round of `mode`, on a random course.
    pub(crate) fn with_running_round(mode: Mode) -> Self {
        Self::from_config(StartupConfig {
            initial_page: InitialPage::Round(mode, CourseRequest::Random),
            ..StartupConfig::default()
        })
    }

    /// Returns a timer event whose deadline is `self.now`.
    pub(crate) fn create_timer_event(&self) -> TimerEvent {
        TimerEvent { deadline: self.now, ..TimerEvent::from_deadline(Instant::now()) }
    }

    /// Returns a snapshot of the user interface.
    pub(crate) fn get_screen(&self) -> Screen {
        self.ui.create_screen()
    }

    /// Returns the round's phase, or `None` on any other page.
    pub(crate) fn get_phase(&self) -> Option<RoundPhase> {
        self.get_screen().get_phase()
    }

    /// Sends `event` at `self.now`, records its effects, and applies those that start or exit a
    /// round.
    pub(crate) fn send_event(&mut self, event: UiEvent) -> &mut Self {
        let effects = self.ui.handle_event(event, self.now);
        self.apply_effects(effects);
        self
    }

    fn apply_effects(&mut self, effects: Vec<UiEffect>) {
        self.effects.extend(effects.clone());
        for effect in effects {
            match effect {
                UiEffect::StartRound(request) => {
                    let is_slow_mode = self.ui.get_settings().slow_mode;
                    let assistance = Assistance { is_slow_mode, ..Assistance::default() };
                    assert!(
                        self.round_manager.current.is_none(),
                        "StartRound while a round is in progress"
                    );
                    if let Some(spec) =
                        self.round_manager.start_round(request, assistance, self.get_date)
                    {
                        self.send_event(UiEvent::RoundUpdated(spec));
                    }
                }
                UiEffect::LeaveRound => _ = self.round_manager.finish_round(),
                _ => {}
            }
        }
    }

    /// Sends `input` as a `UiEvent`.
    pub(crate) fn send_input(&mut self, input: Input) -> &mut Self {
        self.send_event(UiEvent::Input(input))
    }

    /// Presses and holds `key`, mapped through the current bindings.
    pub(crate) fn press_key(&mut self, key: TestKey) -> &mut Self {
        self.send_input(key.to_press_with(self.get_screen().settings.bindings))
    }

    /// Sends the release of `key`, whether or not it is held.
    pub(crate) fn release_key(&mut self, key: TestKey) -> &mut Self {
        self.send_input(key.to_release())
    }

    /// Presses and releases `key`, without advancing the clock.
    pub(crate) fn tap_key(&mut self, key: TestKey) -> &mut Self {
        self.press_key(key).release_key(key)
    }

    /// Returns the button for `command`. Panics if the page has none.
    pub(crate) fn find_button(&self, command: Command) -> Button {
        let button = self.get_screen().buttons.into_iter().find(|button| button.command == command);
        button.unwrap_or_else(|| panic!("the page has no button for {command:?}"))
    }

    /// Clicks the center of the button for `command`. Panics if the page has none.
    pub(crate) fn click_button(&mut self, command: Command) -> &mut Self {
        self.click_point(self.find_button(command).rect.get_center())
    }

    /// Presses and releases the left mouse button at `point`, in page pixels.
    pub(crate) fn click_point(&mut self, point: Point) -> &mut Self {
        self.send_input(Input::PressAt(InputSource::LeftButton, point))
            .send_input(Input::ReleaseAt(InputSource::LeftButton, point))
    }

    /// Advances the clock by `ms` milliseconds, and sends `TimeElapsed` at each deadline reached.
    pub(crate) fn advance_ms(&mut self, ms: u64) -> &mut Self {
        let end_time = self.now + Duration::from_millis(ms);
        while let Some(deadline) =
            self.ui.get_next_deadline().filter(|&deadline| deadline <= end_time)
        {
            self.now = deadline;
            self.send_event(UiEvent::TimeElapsed);
        }
        self.now = end_time;
        self
    }

    /// Ends the round with a fixed outcome. Does nothing unless a round is in progress.
    pub(crate) fn simulate_crash(&mut self) -> &mut Self {
        if self.round_manager.current.take().is_some() {
            self.send_event(UiEvent::RoundOver(RoundOutcome {
                points: 1_230,
                duration: RunDuration { ms: 754_320 },
                egg_count: 128,
            }));
        }
        self
    }

    /// Plays the current round to its crash with `script` as its input, and applies the crash's
    /// review, as `GameState` and the ghost thread do. Returns the last report.
    pub(crate) fn play_to_crash(&mut self, script: &str) -> TickReport {
        let spec = self.round_manager.current.take().expect("a round must be in progress").spec;
        let mut engine = Engine::new(spec, parse_automation(script));
        let report = engine.run_to_end();
        let review = review_crash(&engine.round.create_recording().unwrap()).unwrap();
        let replay = self.round_manager.accept_review(review).unwrap();
        self.send_event(UiEvent::RoundOver((&report).into()))
            .send_event(UiEvent::CrashReviewed(Arc::new(replay)));
        report
    }

    /// Returns the key change of each recorded `SendKey` effect, oldest first.
    pub(crate) fn get_key_changes(&self) -> Vec<KeyChange> {
        let to_key_change = |effect: &UiEffect| match effect {
            UiEffect::SendKey(change, _) => Some(*change),
            _ => None,
        };
        self.effects.iter().filter_map(to_key_change).collect()
    }

    /// Counts the recorded effects that satisfy `predicate`.
    pub(crate) fn count_effects(&self, predicate: impl Fn(&UiEffect) -> bool) -> usize {
        self.effects.iter().filter(|effect| predicate(effect)).count()
    }

    /// Counts the recorded `StartRound` effects.
    pub(crate) fn count_started_rounds(&self) -> usize {
        self.count_effects(|effect| matches!(effect, UiEffect::StartRound(..)))
    }
}

/// Opens the lab `page`, performs `actions`, and blocks until its view satisfies `is_ready`. Panics
/// on timeout.
pub(crate) fn wait_for_lab_view(
    page: LabPage,
    actions: &[LabAction],
    is_ready: impl Fn(&LabView) -> bool,
) -> LabView {
    let registry = Runtime::new(Default::default()).registry.clone();
    let mut manager =
        LabManager::new(LabConfig { labs: LABS, registry, start: Default::default() });
    manager.execute_command(LabCommand::Open(page));
    actions
        .iter()
        .for_each(|&action| _ = manager.execute_command(LabCommand::Perform(page, action)));
    crate::common::wait_for_value("a lab view that satisfies is_ready", || {
        manager.poll_view().filter(&is_ready)
    })
}

/// Returns the event with which storage reports `state` as the leaderboard of both speeds.
pub(crate) fn create_scores_event(state: LeaderboardState) -> UiEvent {
    UiEvent::ScoresUpdated(ScoreSummary {
        leaderboards: [state.clone(), state],
        ..Default::default()
    })
}
