//! The leaderboard page: the ten best runs of one mode.

use rules::{CourseCode, CourseOrigin, GameSpeed, Mode, Point, Ranking, Rect};

use super::Text;
use super::colors::{DARK_PLUM, GOLD, RED, SAND, TAUPE, TEAL};
use super::font::Style;
use super::widgets::{Painter, WIDE_CARD, get_card_row};
use crate::model::Screen;

const ROW_HEIGHT: i32 = 18;

/// Draws the top runs of `mode` and highlights the latest run. Draws a placeholder if the
/// leaderboard is not loaded or has no runs.
pub(super) fn draw_leaderboard(painter: &mut Painter, screen: &Screen, mode: Mode) {
    painter.draw_card(WIDE_CARD);
    if screen.game_speed == GameSpeed::Slow {
        let area = Rect { x: 440, w: 220, ..get_card_row(WIDE_CARD, 219, 18) };
        painter.draw_text(Text::Ranking(Ranking::SlowMode), area, Style::align_right(RED));
    }
    let placeholder_area = get_card_row(WIDE_CARD, 110, 18);
    let Some(leaderboard) = screen.leaderboard.get_leaderboard() else {
        return painter.draw_text(
            Text::ScoresUnknown,
            placeholder_area,
            Style::align_center(TAUPE),
        );
    };
    if leaderboard.get_top_runs(mode).is_empty() {
        painter.draw_text(Text::NoRuns, placeholder_area, Style::align_center(TAUPE));
    }
    let latest_rank = leaderboard.latest_rank.filter(|run_rank| run_rank.run.mode == mode);
    for (index, run) in leaderboard.get_top_runs(mode).iter().enumerate() {
        let row = get_card_row(WIDE_CARD, 34 + ROW_HEIGHT * index as i32, ROW_HEIGHT);
        let get_cell = |x, w| Rect { x: row.x + x, w, ..row };
        if latest_rank.is_some_and(|run_rank| run_rank.rank == index + 1) {
            painter.canvas.fill_rounded_rect(row, GOLD);
            painter.canvas.draw_label(">", get_cell(4, 10), Style::align_left(DARK_PLUM));
        } else if index % 2 == 1 {
            painter.canvas.fill_rounded_rect(row, SAND);
        }
        painter.canvas.draw_label(
            &(index + 1).to_string(),
            get_cell(12, 24),
            Style::align_right(DARK_PLUM),
        );
        painter.draw_medal(index, Point { x: row.x + 44, y: row.y + 1 });
        painter.canvas.draw_label(
            &run.points.to_string(),
            get_cell(62, 162),
            Style::align_right(DARK_PLUM),
        );
        if let Some(duration) = run.duration {
            painter.canvas.draw_label(
                &duration.to_string(),
                get_cell(228, 80),
                Style::align_right(TAUPE),
            );
        }
        if let Some((seed, origin)) = run.course {
            let code = CourseCode { mode, seed }.to_string();
            painter.canvas.draw_label(&code, get_cell(312, 172), Style::align_right(TAUPE));
            if origin != CourseOrigin::Random {
                painter.draw_text(
                    Text::CourseOrigin(origin),
                    get_cell(492, 60),
                    Style::align_left(TEAL),
                );
            }
        }
        let time = run.end_timestamp.map_or("-".to_owned(), |time| time.to_string());
        painter.canvas.draw_label(&time, get_cell(556, 156), Style::align_right(TAUPE));
    }
    if let Some(run_rank) = latest_rank {
        let area = Rect { w: 400, ..get_card_row(WIDE_CARD, 219, 18) };
        painter.draw_text(Text::LastRun(run_rank), area, Style::align_left(TEAL));
    }
}
