//! Draws each page's cards and buttons over the playfield.

use std::sync::LazyLock;

use rules::{Point, Rect, Sprite, WIDTH, sheet};

use super::colors::{CREAM, DARK_PLUM, RED, TAUPE, TEAL};
use super::font::Style;
use super::widgets::{ButtonStyle, Painter, WIDE_CARD, get_card_row};
use super::{Scene, Text, game_over, leaderboard, progress, settings_pages};
use crate::model::{Command, Page, RoundPhase, Screen};

static LOGO_SPRITE: LazyLock<Sprite> = LazyLock::new(|| sheet!("logo", 1).remove(0));

const PAUSE_CARD: Rect = Rect::new(232, 46, 336, 88);

/// Draws the current page and its buttons. A lab's page is drawn by `lab_view` instead.
pub(super) fn draw_page(painter: &mut Painter, scene: &Scene) {
    let screen = &scene.screen;
    match (screen.page, screen.round) {
        (Page::Menu, _) => draw_menu(painter, screen),
        (Page::Round, Some(round)) => match round.phase {
            RoundPhase::Paused => {
                painter.draw_card(PAUSE_CARD);
                painter.draw_text(
                    Text::Paused,
                    get_card_row(PAUSE_CARD, 10, 32),
                    Style::align_center(DARK_PLUM).with_scale(2),
                );
            }
            RoundPhase::Countdown { number, .. } => {
                let card = Rect::new(WIDTH / 2 - 32, 50, 64, 68);
                painter.draw_card(card);
                painter.canvas.draw_label(
                    &number.to_string(),
                    get_card_row(card, 0, 66),
                    Style::align_center(RED).with_scale(4),
                );
            }
            RoundPhase::Crashed { outcome, .. } | RoundPhase::Over { outcome, .. } => {
                game_over::draw_game_over(painter, screen, round, outcome)
            }
            RoundPhase::Running => {}
        },
        (Page::Round, None) => {}
        (Page::Practice, _) => progress::draw_practice_page(painter, screen),
        (Page::Leaderboard(mode), _) => leaderboard::draw_leaderboard(painter, screen, mode),
        (Page::Settings, _) => settings_pages::draw_form(painter, screen, Command::Settings),
        (Page::CodeInput(_), _) => settings_pages::draw_form(painter, screen, Command::CodeInput),
        (Page::KeyBindings(_), _) => {
            settings_pages::draw_form(painter, screen, Command::KeyBindings)
        }
        (Page::Labs(_), _) => {
            painter.draw_card(WIDE_CARD);
            if let Some(command) = screen.get_focused_command() {
                painter.draw_text(
                    Text::Description(command),
                    get_card_row(WIDE_CARD, 186, 22),
                    Style::align_center(TEAL),
                );
            }
        }
        (Page::Lab(_), _) => {}
    }
    draw_buttons(painter, screen);
}

fn draw_menu(painter: &mut Painter, screen: &Screen) {
    progress::draw_progress(painter, screen);
    let center_x = 270;
    painter.canvas.draw_sprite(&LOGO_SPRITE, Point { x: center_x - LOGO_SPRITE.width / 2, y: 34 });
    if let Some(command) = screen.get_focused_command().filter(|&command| command != Command::Quit)
    {
        let description_area = Rect::new(center_x - 155, 106, 310, 22);
        painter.canvas.fill_rounded_rect(description_area, CREAM);
        painter.draw_text(
            Text::Description(command),
            description_area,
            Style::align_center(DARK_PLUM),
        );
    }
}

fn draw_buttons(painter: &mut Painter, screen: &Screen) {
    for (index, button) in screen.buttons.iter().enumerate() {
        let button_style = match button.command {
            Command::LeaderboardTab(mode) if screen.page == Page::Leaderboard(mode) => {
                ButtonStyle::Selected
            }
            Command::Pause => ButtonStyle::Normal,
            Command::SetCodeMode(mode)
                if index != screen.focus_index
                    && matches!(screen.page, Page::CodeInput(input) if input.mode == mode) =>
            {
                ButtonStyle::Selected
            }
            _ if index == screen.focus_index => ButtonStyle::Focused,
            _ => ButtonStyle::Normal,
        };
        let (label_area, text_color) = painter.draw_button(button.rect, button_style);
        let label = Text::Label(button.command);
        match button.command {
            Command::ChangeSetting(_) | Command::Rebind(_) => {
                painter.draw_text(
                    label,
                    Rect { x: label_area.x + 4, ..label_area },
                    Style::align_left(text_color),
                );
                settings_pages::draw_setting_value(painter, screen, *button);
            }
            Command::Play(_) => {
                painter.draw_text(
                    label,
                    Rect { x: label_area.x + 4, ..label_area },
                    Style::align_left(text_color),
                );
                if let Some(high_score) = Text::get_button_value(button.command, screen) {
                    painter.draw_text(
                        high_score,
                        Rect { w: label_area.w - 4, ..label_area },
                        Style::align_right(TAUPE),
                    );
                }
            }
            Command::Lab(page) if screen.solved_labs.contains(&page.lab.name) => {
                painter.draw_medal(0, Point { x: label_area.x - 2, y: label_area.y + 5 });
                painter.draw_text(
                    label,
                    Rect { x: label_area.x + 14, w: label_area.w - 12, ..label_area },
                    Style::align_center(text_color),
                );
            }
            _ => painter.draw_text(label, label_area, Style::align_center(text_color)),
        }
    }
}
