//! The game-over card, which shows the advice and the result of a run. It is above the highest jump,
//! or in Classic beside it, so that it hides none of the replay.

use rules::{Mode, Point, Rect};

use super::colors::{DARK_GOLD, DARK_PLUM, GOLD, RED, TAUPE, TEAL, WHITE};
use super::font::Style;
use super::widgets::{Painter, get_card_row};
use super::{Text, advice_text, tutorial};
use crate::model::{RoundOutcome, RoundSnapshot, RunRank, Screen};

const GAME_OVER_CARD: Rect = Rect::new(4, 2, 792, 101);
const CLASSIC_DIALOG: Rect = Rect::new(590, 24, 200, 200);
const CLASSIC_ADVICE_CARD: Rect = Rect::new(4, 2, 578, 41);

/// Whether the finished run is a new record. `false` until its rank is known.
pub(super) fn is_record(screen: &Screen) -> bool {
    screen.get_run_rank().is_some_and(RunRank::is_new_high_score)
}

/// Draws the result card, or Classic's dialog, with the run's rank or the reason it is unranked.
pub(super) fn draw_game_over(
    painter: &mut Painter,
    screen: &Screen,
    round: RoundSnapshot,
    outcome: RoundOutcome,
) {
    let spec = round.spec;
    let (card, rank_area) = if spec.mode == Mode::Classic {
        painter.draw_card(CLASSIC_ADVICE_CARD);
        (CLASSIC_ADVICE_CARD, draw_classic_dialog(painter, screen, spec.seed, outcome.points))
    } else {
        (GAME_OVER_CARD, draw_result_card(painter, screen, round, outcome))
    };
    if let Some(advice) = advice_text::format_advice(screen, round) {
        painter.canvas.draw_label(
            &advice,
            get_card_row(card, 3, 32),
            Style::align_center(TEAL).with_scale(2),
        );
    }
    match screen.get_run_rank() {
        Some(_) if is_record(screen) => {
            let ribbon = Rect { x: rank_area.get_center().x - 70, w: 140, ..rank_area };
            painter.canvas.fill_rounded_rect(ribbon, DARK_GOLD);
            painter.canvas.fill_rounded_rect(ribbon.inset_by(1), GOLD);
            painter.draw_medal(0, Point { x: ribbon.x + 5, y: ribbon.y + 2 });
            painter.draw_text(
                Text::NewRecord,
                Rect { x: ribbon.x + 8, ..ribbon },
                Style::align_center(DARK_PLUM),
            );
        }
        Some(rank) => painter.draw_text(Text::RunRank(rank), rank_area, Style::align_center(TEAL)),
        None if spec.ranking.get_stored_speed().is_none() => {
            painter.draw_text(Text::Ranking(spec.ranking), rank_area, Style::align_center(TEAL))
        }
        None => {}
    }
}

/// Returns three lines: the run's statistics, its score differences from the previous high score
/// and the ghost, and its biome and course.
pub(super) fn build_summary(
    screen: &Screen,
    round: RoundSnapshot,
    outcome: RoundOutcome,
) -> [Vec<Text<'static>>; 3] {
    let RoundOutcome { points, duration, egg_count } = outcome;
    let is_journey = round.spec.mode == Mode::Journey;
    let egg_count = is_journey.then_some(Text::EggsCollected(egg_count));
    let biome = is_journey.then_some(Text::Localized(tutorial::describe_biome(round.biome)[0]));
    let differences = [
        screen
            .find_previous_high_score()
            .map(|high_score| Text::ScoreDifference(points, high_score, ("your best", "最高分"))),
        round.ghost.map(|ghost| Text::ScoreDifference(points, ghost.points, ("the ghost", "幽灵"))),
    ];
    [
        [Text::Points(points), Text::RunDuration(duration)].into_iter().chain(egg_count).collect(),
        differences.into_iter().flatten().filter(|_| !round.spec.is_practice()).collect(),
        biome.into_iter().chain([Text::Course(round.spec.get_course())]).collect(),
    ]
}

/// Returns the area left empty for the run's rank.
fn draw_result_card(
    painter: &mut Painter,
    screen: &Screen,
    round: RoundSnapshot,
    outcome: RoundOutcome,
) -> Rect {
    let get_area = |offset_y, x, w| Rect { x, w, ..get_card_row(GAME_OVER_CARD, offset_y, 17) };
    painter.draw_card(GAME_OVER_CARD);
    painter.draw_text(Text::GameOver, get_area(34, 16, 90), Style::align_left(RED));
    let layouts = [
        (get_area(34, 110, 470), Style::align_left(DARK_PLUM)),
        (get_area(51, 16, 420), Style::align_left(DARK_PLUM)),
        (get_area(51, 424, 360), Style::align_right(TAUPE)),
    ];
    for (texts, (area, style)) in build_summary(screen, round, outcome).iter().zip(layouts) {
        let texts: Vec<_> = texts.iter().map(|text| text.to_string(painter.language)).collect();
        painter.canvas.draw_label(&texts.join("     "), area, style);
    }
    Rect { h: 20, ..get_area(32, 584, 200) }
}

/// Returns the area left empty for the run's rank.
fn draw_classic_dialog(painter: &mut Painter, screen: &Screen, seed: u64, points: u64) -> Rect {
    let get_row = |offset_y, height| get_card_row(CLASSIC_DIALOG, offset_y, height);
    painter.draw_card(CLASSIC_DIALOG);
    let title_bar = Rect { h: 22, ..CLASSIC_DIALOG.inset_by(2) };
    painter.canvas.fill_rounded_rect(title_bar, RED);
    painter.draw_text(Text::ClassicTitle, title_bar, Style::align_center(WHITE));
    for index in 0..3 {
        let row = get_row(29 + 19 * index as i32, 18);
        let score_text = match screen
            .leaderboard
            .get_leaderboard()
            .map(|leaderboard| leaderboard.get_top_runs(Mode::Classic).get(index))
        {
            Some(Some(run)) => run.points.to_string(),
            Some(None) => "-".to_owned(),
            None => "?".to_owned(),
        };
        painter.draw_medal(index, Point { x: row.x, y: row.y + 1 });
        painter.draw_text(
            Text::RankOrdinal(index),
            Rect { x: row.x + 22, w: 60, ..row },
            Style::align_left(DARK_PLUM),
        );
        painter.canvas.draw_label(
            &score_text,
            Rect { x: row.x + 84, w: row.w - 84, ..row },
            Style::align_right(DARK_PLUM),
        );
    }
    painter.draw_text(Text::GameOver, get_row(90, 18), Style::align_center(RED));
    painter.draw_text(Text::Points(points), get_row(107, 18), Style::align_center(DARK_PLUM));
    // A seed can have 20 digits, which needs slightly more than the dialog's width.
    let seed_area = Rect { x: CLASSIC_DIALOG.x - 2, w: CLASSIC_DIALOG.w + 4, ..get_row(146, 18) };
    painter.draw_text(Text::Seed(seed), seed_area, Style::align_center(TAUPE));
    get_row(125, 20)
}
