//! A text description of the screen, for a screen reader.

use rules::{GameSpeed, Mode, Ranking};

use super::{Text, advice_text, game_over, progress, tutorial};
use crate::model::{Command, Page, RoundPhase, Screen};

/// What a screen reader says about a screen, apart from its buttons.
pub struct AccessibleText {
    /// The name of the page.
    pub title: String,
    /// Announced in this order whenever any element changes.
    pub announcements: Vec<String>,
    /// Read only when the user navigates to them.
    pub lines: Vec<String>,
}

impl AccessibleText {
    /// Describes the current page and any error notice, in `screen.language`.
    pub fn from_screen(screen: &Screen) -> Self {
        let (mut announcements, mut lines) = (Vec::new(), Vec::new());
        let advice = screen.round.and_then(|round| advice_text::format_advice(screen, round));
        let recent_scores;
        let iter_top_runs = |mode| {
            let runs = screen
                .leaderboard
                .get_leaderboard()
                .map_or(&[][..], |leaderboard| leaderboard.get_top_runs(mode));
            (1..).zip(runs).map(|(rank, &run)| Text::AccessibleRun(rank, run))
        };
        let title = match (screen.page, screen.round) {
            (Page::Round, Some(round)) => {
                match round.phase {
                    RoundPhase::Running if round.spec.mode == Mode::Journey => announcements
                        .extend(tutorial::describe_biome(round.biome).map(Text::Localized)),
                    RoundPhase::Running => announcements.push(Text::Running),
                    RoundPhase::Paused => announcements.push(Text::Paused),
                    RoundPhase::Countdown { .. } => {}
                    // The result is announced when its buttons appear, since a focus change
                    // interrupts speech.
                    RoundPhase::Crashed { .. } => announcements.push(Text::GameOver),
                    RoundPhase::Over { outcome, .. } => {
                        let [statistics, differences, course] =
                            game_over::build_summary(screen, round, outcome);
                        announcements.push(Text::GameOver);
                        announcements.extend(advice.as_deref().map(Text::Formatted));
                        announcements.extend([statistics, differences].concat());
                        announcements.extend(screen.get_run_rank().map(Text::RunRank));
                        announcements.extend(
                            (round.spec.ranking != Ranking::Ranked)
                                .then_some(Text::Ranking(round.spec.ranking)),
                        );
                        lines.extend(course);
                        if round.spec.mode == Mode::Classic {
                            lines.extend(iter_top_runs(Mode::Classic).take(3));
                        }
                    }
                }
                Text::Mode(round.spec.mode)
            }
            (Page::Leaderboard(mode), _) => {
                // The arrow keys switch tables without moving the focus, so the table is announced.
                announcements.push(Text::Mode(mode));
                announcements.extend(
                    (screen.game_speed == GameSpeed::Slow)
                        .then_some(Text::Ranking(Ranking::SlowMode)),
                );
                announcements.extend(iter_top_runs(mode));
                match screen.leaderboard.get_leaderboard() {
                    None => announcements.push(Text::ScoresUnknown),
                    Some(leaderboard) if leaderboard.get_top_runs(mode).is_empty() => {
                        announcements.push(Text::NoRuns)
                    }
                    Some(_) => {}
                }
                Text::Label(Command::Leaderboard)
            }
            (Page::CodeInput(input), _) => {
                announcements.push(Text::CourseCodeInput(input));
                Text::Label(Command::CodeInput)
            }
            (Page::Settings, _) => Text::Label(Command::Settings),
            (Page::KeyBindings(pending_control), _) => {
                announcements.extend(pending_control.map(|_| Text::KeyPrompt));
                Text::Label(Command::KeyBindings)
            }
            (Page::Labs(_), _) => Text::Label(Command::Labs),
            (Page::Lab(page), _) => {
                lines.push(Text::Localized(page.lab.goal));
                Text::Label(Command::Lab(page))
            }
            (Page::Practice, _) => Text::Label(Command::Practice),
            (Page::Menu, _) => {
                let mode = progress::get_charted_mode(screen);
                let leaderboard = screen.leaderboard.get_leaderboard();
                let scores = leaderboard
                    .into_iter()
                    .flat_map(|leaderboard| leaderboard.get_recent_scores(mode));
                recent_scores = scores.map(u64::to_string).collect::<Vec<_>>().join(", ");
                lines.extend(progress::build_summary(screen).into_iter().flatten());
                if !recent_scores.is_empty() {
                    lines.extend([Text::RecentRuns(mode), Text::Formatted(&recent_scores)]);
                }
                Text::Label(Command::Menu)
            }
            (Page::Round, None) => Text::Label(Command::Menu),
        };
        announcements.extend(screen.notice.as_ref().map(Text::Notice));
        let localize_texts =
            |texts: Vec<Text>| texts.iter().map(|text| text.to_string(screen.language)).collect();
        Self {
            title: title.to_string(screen.language),
            announcements: localize_texts(announcements),
            lines: localize_texts(lines),
        }
    }
}
