//! The heads-up display along the top and bottom edges: score, status and error notices.

use rules::{CourseOrigin, Ranking, Rect, Rgb, Scenery, Score, TickContext, WIDTH};

use super::colors::{CREAM, DARK_PLUM, GOLD, RED, WHITE};
use super::font::{self, Style};
use super::widgets::Painter;
use super::{Canvas, Text};
use crate::model::{LeaderboardState, Page, RoundPhase, Screen, SoundDevice};

const FLASH_DURATION_MS: u64 = 1_200;
const BLINK_INTERVAL_MS: u64 = 200;

/// Returns the row at the top of the clip rectangle, which is above the page in a tall window.
pub(super) fn get_top_row(canvas: &Canvas) -> Rect {
    Rect::new(10, 5 + canvas.get_clip().y, WIDTH - 20, 18)
}

/// Returns a dark color for the day sky, and a light color for the night sky.
fn get_text_color(scenery: Scenery) -> Rgb {
    if scenery.darkness < Scenery::MAX_DARKNESS * 5 / 8 { DARK_PLUM } else { CREAM }
}

/// Draws the score, high score, egg count and record label at the top right. `tick_context` times
/// their flashing, and is `None` unless the round is running.
pub(super) fn draw_score(
    painter: &mut Painter,
    screen: &Screen,
    score: Score,
    tick_context: Option<TickContext>,
    scenery: Scenery,
) {
    let is_flash_on = |tick: u64| {
        tick_context.is_some_and(|current| {
            let age_ms = (current.tick - tick) * current.mode.get_tick_ms();
            let is_blinking_off =
                !screen.settings.reduce_motion && age_ms / BLINK_INTERVAL_MS % 2 == 1;
            age_ms < FLASH_DURATION_MS && !is_blinking_off
        })
    };
    let (top_row, language) = (get_top_row(painter.canvas), painter.language);
    let mut right = top_row.get_right();
    let mut draw_item = |text: String, is_highlighted: bool| {
        let width = font::measure_width(&text);
        let area = Rect { x: right - width - 4, w: width + 8, ..top_row };
        if is_highlighted {
            painter.canvas.fill_rounded_rect(area, GOLD);
        }
        painter.canvas.draw_label(
            &text,
            area,
            Style::align_center(if is_highlighted { DARK_PLUM } else { get_text_color(scenery) }),
        );
        right -= width + 18;
    };
    draw_item(
        format!("{:06}", score.points),
        score.milestone.is_some_and(|milestone| is_flash_on(milestone.tick)),
    );
    let is_practice = screen.round.is_some_and(|round| round.spec.is_practice());
    if screen.leaderboard.get_leaderboard().is_some() && !is_practice {
        draw_item(
            format!("{} {:06}", Text::Best.to_string(painter.language), score.high_score),
            false,
        );
    }
    if score.eggs.collected_count > 0 {
        let is_recent =
            tick_context.is_some_and(|current| current.tick < score.eggs.last_tick + 40);
        draw_item(
            Text::Eggs(score.eggs).to_string(language),
            is_recent && !screen.settings.reduce_motion,
        );
    }
    if let Some(tick) = score.record_tick {
        draw_item(
            Text::NewRecord.to_string(painter.language),
            screen.settings.reduce_motion || !is_flash_on(tick),
        );
    }
}

/// Draws the mode, the daily and unranked labels, and the audio status at the top left.
pub(super) fn draw_status(painter: &mut Painter, screen: &Screen, scenery: Scenery) {
    let round = screen.round.map(|round| round.spec);
    let unranked_reason = match round {
        Some(spec) => Some(spec.ranking).filter(|&ranking| ranking != Ranking::Ranked),
        None => {
            (screen.page == Page::Menu && screen.settings.slow_mode).then_some(Ranking::SlowMode)
        }
    };
    let audio_status = match screen.sound_device {
        _ if screen.settings.muted => Some(Text::Muted),
        SoundDevice::Missing => Some(Text::NoSoundDevice),
        SoundDevice::Present => None,
    };
    let daily = round
        .map(|spec| spec.origin)
        .filter(|&origin| origin == CourseOrigin::Daily)
        .map(Text::CourseOrigin);
    let parts = [
        round.map(|spec| Text::Mode(spec.mode)),
        daily,
        unranked_reason.map(Text::Ranking),
        audio_status,
    ];
    let parts: Vec<_> =
        parts.into_iter().flatten().map(|part| part.to_string(painter.language)).collect();
    painter.canvas.draw_label(
        &parts.join("  |  "),
        get_top_row(painter.canvas),
        Style::align_left(get_text_color(scenery)),
    );
}

/// Draws `screen.notice` in a banner or, without one, any warning about the score file.
pub(super) fn draw_notice(painter: &mut Painter, screen: &Screen) {
    let score_file_warning = match &screen.leaderboard {
        LeaderboardState::Locked if !screen.get_phase().is_some_and(RoundPhase::is_live) => {
            Some(Text::ScoresLocked(screen.game_speed))
        }
        LeaderboardState::Loaded(leaderboard) if matches!(screen.page, Page::Leaderboard(_)) => {
            leaderboard.invalid_lines.map(|lines| Text::InvalidLines(screen.game_speed, lines))
        }
        _ => None,
    };
    if let Some(notice) = screen.notice.as_ref().map(Text::Notice).or(score_file_warning) {
        let banner = Rect::new(4, 259, WIDTH - 8, 19);
        painter.canvas.fill_rounded_rect(banner, RED);
        painter.draw_text(
            notice,
            Rect { x: 10, w: WIDTH - 20, ..banner },
            Style::align_center(WHITE),
        );
    }
}
