//! Focus navigation and command execution, for every input device.

use std::time::Instant;

use rules::{Cue, Mode, Point};

use super::layout::{LABS_PER_COLUMN, LABS_PER_PAGE};
use super::{Ui, UiEffect};
use crate::messages::LabCommand;
use crate::model::{
    Bindings, Command, Control, CourseCodeInput, KeyName, KeyPress, LabKind, LabPage, MenuAction,
    NamedKey, Page, RoundPhase, Setting, Volume,
};
use crate::state::RoundRequest;

impl Ui {
    /// Returns the command of the focused button, or `None` if the page has no buttons.
    pub(super) fn get_focused_command(&self) -> Option<Command> {
        self.compute_buttons().get(self.focus_index).map(|button| button.command)
    }

    /// Applies `action` to the focused button. `key` is the key that caused it, if any: in a lab,
    /// Space selects the next variant instead of activating the button.
    pub(super) fn handle_menu_action(
        &mut self,
        action: MenuAction,
        key: Option<KeyPress>,
        now: Instant,
    ) {
        let is_space = key.is_some_and(|key| key.label == KeyName::Named(NamedKey::Space));
        let Some(focused) = self.get_focused_command() else { return };
        let step = if matches!(action, MenuAction::Up | MenuAction::Left) { -1 } else { 1 };
        match (action, focused, self.page) {
            (MenuAction::Back, ..) => self.execute_command(Command::Back, now),
            (MenuAction::Lab(lab_action), _, Page::Lab(_)) => {
                self.execute_command(Command::PerformLabAction(lab_action), now)
            }
            (MenuAction::Lab(_), ..) => {}
            (MenuAction::Activate, _, Page::Lab(_)) if is_space => {
                self.execute_command(Command::NextVariant, now)
            }
            (MenuAction::Activate, ..) => self.execute_command(focused, now),
            (MenuAction::Left | MenuAction::Right, Command::Rebind(control), _) => {
                let target_index = (control as usize + Control::ALL.len() / 2) % Control::ALL.len();
                self.open_page(self.page, Command::Rebind(Control::ALL[target_index]));
            }
            (MenuAction::Left | MenuAction::Right, Command::ChangeSetting(setting), _) => {
                let level =
                    self.settings.get_volume(setting).map(|volume| volume.get_level() + step);
                self.change_setting(setting, level);
            }
            (MenuAction::Left | MenuAction::Right, Command::Lab(_), _) => {
                let target_index = self.focus_index as i32 + step * LABS_PER_COLUMN as i32;
                self.focus_index =
                    target_index.clamp(0, self.compute_buttons().len() as i32 - 1) as usize;
                self.effects.push(UiEffect::PlayCue(Cue::Click));
            }
            (_, _, Page::Leaderboard(mode)) => {
                let mode = Mode::ALL[wrap_index(mode as usize, step, Mode::ALL.len())];
                self.execute_command(Command::LeaderboardTab(mode), now);
            }
            _ => {
                self.focus_index = wrap_index(self.focus_index, step, self.compute_buttons().len());
                self.effects.push(UiEffect::PlayCue(Cue::Click));
            }
        }
    }

    /// Focuses the button that contains `point`, if there is one.
    pub(super) fn focus_button_at(&mut self, point: Point) {
        if let Some(index) =
            self.compute_buttons().iter().position(|button| button.rect.contains(point))
        {
            self.focus_index = index;
        }
    }

    /// Focuses the button for `command`. Returns `false` if the page has no such button.
    pub(super) fn focus_button(&mut self, command: Command) -> bool {
        let index = self.compute_buttons().iter().position(|button| button.command == command);
        self.focus_index = index.unwrap_or(self.focus_index);
        index.is_some()
    }

    /// Clears the error notice and executes `command`, which need not have a button on this page.
    pub(super) fn execute_command(&mut self, command: Command, now: Instant) {
        self.notice = None;
        let round_mode = self.round.map(|round| round.spec.mode);
        match (command, self.page) {
            (Command::Play(mode), _) => {
                self.request_round(RoundRequest::Play(mode, self.config.course_request))
            }
            (Command::PlayCourse(mode, request), _) => {
                self.request_round(RoundRequest::Play(mode, request))
            }
            (Command::PlayBiome(biome), _) => {
                self.request_round(RoundRequest::Practice(biome, self.config.course_request))
            }
            (Command::Rewind, _) => self.request_round(RoundRequest::Rewind),
            (Command::Practice, _) => self
                .open_page(Page::Practice, Command::PlayBiome(self.scores.progress.furthest_biome)),
            (Command::Restart | Command::SameCourse | Command::NewCourse, _) => {
                self.restart_round(command)
            }
            (Command::CodeInput, _) => self.open_page(
                Page::CodeInput(CourseCodeInput { mode: Mode::Journey, seed: None }),
                command,
            ),
            (Command::SetCodeMode(_) | Command::AppendDigit(_) | Command::EraseDigit, page) => {
                if let Page::CodeInput(code_input) = page {
                    self.edit_course_code(code_input, command);
                }
            }
            (Command::Pause, _) => self.set_phase(RoundPhase::Paused),
            (Command::Resume, _) => self.resume_round(now),
            (Command::Leaderboard, _) => {
                let latest_rank = self
                    .get_leaderboard_state()
                    .get_leaderboard()
                    .and_then(|leaderboard| leaderboard.latest_rank);
                let last_mode = round_mode.or(latest_rank.map(|rank| rank.run.mode));
                self.execute_command(
                    Command::LeaderboardTab(last_mode.unwrap_or(Mode::Journey)),
                    now,
                );
            }
            (Command::LeaderboardTab(mode), _) => {
                self.effects.push(UiEffect::RequestLeaderboard);
                self.open_page(Page::Leaderboard(mode), Command::Back);
            }
            (Command::Settings, _) => {
                self.open_page(Page::Settings, Command::ChangeSetting(Setting::Music))
            }
            (Command::ChangeSetting(setting), _) => {
                let get_next_level =
                    |volume: Volume| (volume.get_level() + 1) % i32::from(Volume::MAX_LEVEL + 1);
                self.change_setting(setting, self.settings.get_volume(setting).map(get_next_level));
            }
            (Command::KeyBindings, _) => {
                self.open_page(Page::KeyBindings(None), Command::Rebind(Control::Jump))
            }
            (Command::Rebind(control), _) => {
                self.open_page(Page::KeyBindings(Some(control)), command)
            }
            (Command::ResetKeys, _) => {
                self.settings.bindings = Bindings::default();
                self.effects.push(UiEffect::SaveSettings(self.settings));
                self.open_page(Page::KeyBindings(None), command);
            }
            (Command::NextLabListPage, Page::Labs(first_index)) => {
                let next_index = Some(first_index + LABS_PER_PAGE)
                    .filter(|&index| index < self.config.labs.len());
                self.open_page(Page::Labs(next_index.unwrap_or(0)), Command::NextLabListPage)
            }
            (Command::Labs | Command::NextLabListPage, _) => {
                self.open_page(Page::Labs(0), Command::Labs)
            }
            (Command::Lab(lab), _) => self.open_page(Page::Lab(lab), command),
            (Command::NextVariant, Page::Lab(lab)) => {
                self.open_page(Page::Lab(lab.with_next_variant()), Command::NextVariant)
            }
            (Command::PerformLabAction(action), Page::Lab(lab)) => {
                self.effects.push(UiEffect::SendLabCommand(LabCommand::Perform(lab, action)));
                self.open_page(self.page, command);
            }
            (Command::NextVariant | Command::PerformLabAction(_), _)
            | (Command::Back, Page::Menu) => {}
            (Command::Back, Page::Lab(lab)) if lab.kind == LabKind::Program => {
                self.effects.push(UiEffect::Quit)
            }
            (Command::Back, Page::Lab(lab)) => {
                let lab = LabPage { variant_index: 0, ..lab };
                let index = self.config.labs.iter().position(|&page| page == lab).unwrap_or(0);
                self.open_page(Page::Labs(index - index % LABS_PER_PAGE), Command::Lab(lab))
            }
            (Command::Back, Page::CodeInput(_)) => self.open_page(Page::Menu, Command::CodeInput),
            (Command::Back, Page::Practice) => self.open_page(Page::Menu, Command::Practice),
            (Command::Back, Page::Labs(_)) => self.open_page(Page::Menu, Command::Labs),
            (Command::Back, Page::KeyBindings(_)) => {
                self.open_page(Page::Settings, Command::KeyBindings)
            }
            (Command::Back, Page::Settings | Page::Leaderboard(_)) if self.round.is_some() => {
                self.open_page(Page::Round, Command::Restart)
            }
            (Command::Back, Page::Settings) => self.open_page(Page::Menu, Command::Settings),
            (Command::Back, Page::Round) if self.get_phase() == Some(RoundPhase::Paused) => {
                self.resume_round(now)
            }
            (Command::Back, Page::Leaderboard(_)) => {
                self.open_page(Page::Menu, Command::Leaderboard)
            }
            (Command::Back, Page::Round) | (Command::Menu, _) => {
                self.leave_round();
                self.open_page(Page::Menu, Command::Play(round_mode.unwrap_or(Mode::Journey)));
            }
            (Command::Quit, _) => self.effects.push(UiEffect::Quit),
        }
    }

    /// Opens `page` and focuses the button for `focus_command`, or else the first button.
    pub(super) fn open_page(&mut self, page: Page, focus_command: Command) {
        (self.page, self.focus_index) = (page, 0);
        self.focus_button(focus_command);
        self.effects.push(UiEffect::PlayCue(Cue::Click));
    }
}

fn wrap_index(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count as i32) as usize
}
