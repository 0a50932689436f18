//! The player's progress on the menu, and the practice page that it unlocks.

use rules::{Biome, Mode, Rect};

use super::colors::{DARK_GOLD, DARK_PLUM, DARK_SAND, RED, TAUPE, TEAL};
use super::font::Style;
use super::widgets::{Painter, WIDE_CARD, get_card_row};
use super::{Text, tutorial};
use crate::model::{Command, Progress, Screen, get_practice_rect};

const PROGRESS_CARD: Rect = Rect::new(115, 136, 392, 108);

/// Returns the lines of the progress card: the furthest biome, the daily course and the streak.
pub(super) fn build_summary(screen: &Screen) -> Option<[Text<'static>; 3]> {
    let daily_high_score = screen.leaderboard.get_leaderboard()?.daily_high_score;
    Some([
        Text::FurthestBiome(screen.progress.furthest_biome),
        Text::DailyHighScore(daily_high_score),
        Text::Streak(screen.progress),
    ])
}

/// Returns the mode whose recent runs are shown: the focused button's, or else Journey.
pub(super) fn get_charted_mode(screen: &Screen) -> Mode {
    match screen.get_focused_command() {
        Some(Command::Play(mode)) => mode,
        _ => Mode::Journey,
    }
}

/// Draws the summary and a chart of recent runs. Draws nothing until there is a stored run.
pub(super) fn draw_progress(painter: &mut Painter, screen: &Screen) {
    let (Some(leaderboard), Some(summary)) =
        (screen.leaderboard.get_leaderboard(), build_summary(screen))
    else {
        return;
    };
    let has_no_runs = Mode::ALL.into_iter().all(|mode| leaderboard.get_top_runs(mode).is_empty());
    if has_no_runs && screen.progress == Progress::default() {
        return;
    }
    painter.draw_card(PROGRESS_CARD);
    let [biome, daily, streak] = summary;
    let get_row = |offset_y| get_card_row(PROGRESS_CARD, offset_y, 18);
    let streak_color = if screen.progress.has_played_today { TEAL } else { RED };
    painter.draw_text(biome, get_row(5), Style::align_left(DARK_PLUM));
    painter.draw_text(daily, get_row(23), Style::align_left(DARK_PLUM));
    painter.draw_text(streak, get_row(41), Style::align_left(streak_color));

    let mode = get_charted_mode(screen);
    let scores = leaderboard.get_recent_scores(mode);
    let chart = Rect { x: get_row(0).x + 172, w: 200, ..get_card_row(PROGRESS_CARD, 62, 36) };
    painter.draw_text(
        Text::RecentRuns(mode),
        Rect { w: 168, ..get_row(62) },
        Style::align_left(TAUPE),
    );
    painter.canvas.fill_rect(Rect { y: chart.get_bottom(), h: 1, ..chart }, DARK_SAND);
    let Some(&max_points) = scores.iter().max() else { return };
    painter.draw_text(
        Text::BestScore(max_points),
        Rect { w: 168, ..get_row(80) },
        Style::align_left(TAUPE),
    );
    for (x, &points) in (chart.x..).step_by(10).zip(scores) {
        let height = (points as f64 / max_points as f64 * f64::from(chart.h)).ceil() as i32;
        let color = if points == max_points { DARK_GOLD } else { TEAL };
        painter.canvas.fill_rect(Rect::new(x, chart.get_bottom() - height, 8, height), color);
    }
}

/// Draws the practice page, but not its buttons. A biome that has not been reached has none.
pub(super) fn draw_practice_page(painter: &mut Painter, screen: &Screen) {
    painter.draw_card(WIDE_CARD);
    let title_style = Style::align_center(DARK_PLUM).with_scale(2);
    painter.draw_text(Text::Label(Command::Practice), get_card_row(WIDE_CARD, 5, 32), title_style);
    for biome in Biome::ALL {
        let (rect, [name, description]) =
            (get_practice_rect(biome), tutorial::describe_biome(biome));
        let description_area = Rect { x: rect.get_right() + 16, w: 440, ..rect };
        if biome <= screen.progress.furthest_biome {
            painter.draw_text(
                Text::Localized(description),
                description_area,
                Style::align_left(DARK_PLUM),
            );
        } else {
            painter.canvas.draw_outline(rect, DARK_SAND);
            painter.draw_text(Text::Localized(name), rect, Style::align_center(TAUPE));
            painter.draw_text(Text::BiomeLocked, description_area, Style::align_left(TAUPE));
        }
    }
    let note_area = Rect { x: 60, w: 590, ..get_card_row(WIDE_CARD, 219, 18) };
    painter.draw_text(Text::Description(Command::Practice), note_area, Style::align_left(TEAL));
}
