//! A lab's page: its source code, shared state and controls, around the playfield.
//!
//! It is laid out for a classroom projector, so the code uses a large font and the page is 16:9.

mod banner;
mod chart;
mod columns;
mod listing;
mod playfield;
mod program;
mod state;
mod wrapping;

use model_checker::SchedulingState;
use rules::{HEIGHT, Rect, Rgb, WIDTH};

use super::colors::{CREAM, DARK_PLUM};
use super::font::Style;
use super::widgets::{ButtonStyle, Painter};
use super::{Scene, Text};
use crate::model::{Command, LabAction, LabKind, LabPage, Layout, OverlayMode};

pub(super) const BACKGROUND_COLOR: Rgb = 0x14_1222;
const PANEL_COLOR: Rgb = 0x20_1E34;
const DIM_COLOR: Rgb = 0xA8_A4C8;
const SUCCESS_COLOR: Rgb = 0x58_E0C0;
const FAILURE_COLOR: Rgb = 0xFF_9070;
const GOAL_HEIGHT: i32 = 44;

/// Draws `page` around and over the playfield, which must already be drawn. Omits the source code
/// and the schedule if `overlay` is `Full`.
pub(super) fn draw_lab_view(
    painter: &mut Painter,
    scene: &Scene,
    page: LabPage,
    overlay: OverlayMode,
) {
    let (screen, view) = (&scene.screen, scene.get_lab_view());
    // The full overlay panel replaces a lab's goal and source code.
    let has_columns = overlay != OverlayMode::Full && page.kind != LabKind::Program;
    if page.kind == LabKind::Program {
        painter.canvas.set_clip(Layout::WIDE_SIZE.to_rect());
        program::draw_program(painter, screen, page, view);
    } else {
        draw_panels(painter, scene, page, overlay);
    }
    for (index, button) in screen.buttons.iter().enumerate() {
        let button_style =
            if index == screen.focus_index { ButtonStyle::Focused } else { ButtonStyle::Normal };
        match button.command {
            Command::PerformLabAction(LabAction::Step(column_index)) if has_columns => {
                columns::draw_column(painter, button.rect, button_style, page, column_index, view)
            }
            Command::PerformLabAction(LabAction::Step(_)) => {}
            command => {
                let (label_area, text_color) = painter.draw_button(button.rect, button_style);
                painter.draw_text(
                    Text::LabButton(command, page.kind),
                    label_area,
                    Style::align_center(text_color),
                );
            }
        }
    }
}

fn get_state_color(state: &SchedulingState) -> Rgb {
    match state {
        SchedulingState::Ready(_) => SUCCESS_COLOR,
        SchedulingState::Blocked(..) | SchedulingState::Spinning(_) => FAILURE_COLOR,
        SchedulingState::Finished => DIM_COLOR,
    }
}

fn draw_panels(painter: &mut Painter, scene: &Scene, page: LabPage, overlay: OverlayMode) {
    let (screen, view, area) = (&scene.screen, scene.get_lab_view(), Layout::WIDE_SIZE.to_rect());
    if let Some(view) = view {
        playfield::draw_playfield(painter, view, overlay);
    }

    let is_code_visible = overlay != OverlayMode::Full;
    painter.canvas.set_clip(if is_code_visible { area } else { Rect { h: HEIGHT, ..area } });
    let state_area = Rect::new(WIDTH, 0, area.w - WIDTH, HEIGHT);
    painter.canvas.fill_rect(state_area, BACKGROUND_COLOR);
    painter.canvas.fill_rect(Rect::new(0, HEIGHT, area.w, area.h - HEIGHT), BACKGROUND_COLOR);
    state::draw_state_panel(painter, state_area, screen, page, view);

    if is_code_visible {
        let goal_area = Rect::new(0, HEIGHT, area.w, GOAL_HEIGHT);
        painter.canvas.fill_rect(goal_area, CREAM);
        painter.draw_text(
            Text::Localized(page.lab.goal),
            goal_area,
            Style::align_center(DARK_PLUM).with_scale(2),
        );
        let schedule_area = Rect::new(10, area.h - 26, area.w - 20, 24);
        columns::draw_schedule(painter, schedule_area, view.map_or(&[][..], |view| &view.schedule));
    }
}
