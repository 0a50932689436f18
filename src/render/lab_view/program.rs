//! The page of a user's own program: its source and latest steps, beside its threads and objects.

use rules::{Rect, Rgb};

use super::listing::draw_listing;
use super::wrapping::wrap_text;
use super::{BACKGROUND_COLOR, DIM_COLOR, PANEL_COLOR, banner, get_state_color};
use crate::messages::{LabDisplay, LabView, ProgramListing};
use crate::model::{Command, LabAction, LabPage, Layout, Screen, get_step_number};
use crate::render::Text;
use crate::render::colors::{GOLD, WHITE};
use crate::render::font::Style;
use crate::render::mono_font::{CODE_CHAR_WIDTH, MEDIUM_FONT};
use crate::render::widgets::{ButtonStyle, Painter};

const TITLE_AREA: Rect = Rect::new(10, 2, 880, 36);
const LISTING_AREA: Rect = Rect::new(6, 40, 890, 400);
const STEPS_AREA: Rect = Rect::new(10, 446, 886, 96);
const BANNER_AREA: Rect = Rect::new(6, 546, 890, 170);
const OBJECTS_AREA: Rect = Rect::new(910, 436, 364, 208);
const SMALL_LINE_HEIGHT: i32 = 16;

/// Draws all of `page` but its action buttons. Without `view`, draws only the title.
pub(super) fn draw_program(
    painter: &mut Painter,
    screen: &Screen,
    page: LabPage,
    view: Option<&LabView>,
) {
    painter.canvas.fill_rect(Layout::WIDE_SIZE.to_rect(), BACKGROUND_COLOR);
    painter.canvas.draw_label(page.lab.name, TITLE_AREA, Style::align_left(WHITE).with_scale(2));
    let Some(view @ LabView { display: LabDisplay::Program(listing), .. }) = view else { return };

    let mut focused_thread = None;
    for (button_index, button) in screen.buttons.iter().enumerate() {
        if let Command::PerformLabAction(LabAction::Step(index)) = button.command {
            let is_focused = button_index == screen.focus_index;
            focused_thread = focused_thread.or(is_focused.then_some(get_step_number(index)));
            draw_thread_card(painter, button.rect, is_focused, view, index);
        }
    }
    // Once the schedule is over, its last step matters more than the focus.
    let latest_thread = view.schedule.last().map(|executed| executed.step.choice.thread);
    let shown_thread = focused_thread.filter(|_| view.outcome.is_none()).or(latest_thread);
    draw_listing(painter, LISTING_AREA, listing, view, shown_thread);
    draw_steps(painter, listing, view);
    draw_objects(painter, view);
    if !banner::draw_banner(painter, BANNER_AREA, view) {
        draw_instructions(painter, page, listing);
    }
    if let Some((verdict, execution_count)) = &listing.search_result {
        painter.draw_text(
            Text::SearchVerdict(verdict, *execution_count),
            TITLE_AREA,
            Style::align_right(GOLD),
        );
    }
}

fn draw_thread_card(
    painter: &mut Painter,
    area: Rect,
    is_focused: bool,
    view: &LabView,
    index: usize,
) {
    let (title, thread) = match (view.options.get(index), view.threads.get(get_step_number(index)))
    {
        (Some(label), _) => (label, None),
        (None, Some(thread)) if view.options.is_empty() => (&thread.name, Some(thread)),
        _ if is_focused => return painter.canvas.draw_outline(area, DIM_COLOR),
        _ => return,
    };
    painter.canvas.fill_rounded_rect(area, PANEL_COLOR);
    let style = if is_focused { ButtonStyle::Focused } else { ButtonStyle::Normal };
    let (title_area, color) = painter.draw_button(Rect { h: 23, ..area }, style);
    painter.canvas.draw_label(
        &format!("[{}] {title}", get_step_number(index)),
        title_area,
        Style::align_left(color),
    );
    if let Some(thread) = thread {
        let text = Text::SchedulingState(&thread.state).to_string(painter.language);
        let text_area = Rect::new(area.x + 6, area.y + 24, area.w - 8, 2 * SMALL_LINE_HEIGHT);
        draw_paragraphs(painter, text_area, [(text, get_state_color(&thread.state))]);
    }
}

/// Draws the newest step, below the latest ones that are the user's own calls.
fn draw_steps(painter: &mut Painter, listing: &ProgramListing, view: &LabView) {
    let (mut paragraphs, mut free_row_count) =
        (Vec::new(), (STEPS_AREA.h / SMALL_LINE_HEIGHT) as usize);
    for executed in view.schedule.iter().rev() {
        let step = &executed.step;
        let is_own_call =
            !step.operation.is_implicit && listing.find_line_number(&step.operation).is_some();
        if !is_own_call && !paragraphs.is_empty() {
            continue;
        }
        let location = step.operation.line.as_ref().map(ToString::to_string).unwrap_or_default();
        let separator = if step.detail.is_empty() { "" } else { ": " };
        let text = format!(
            "[{}] {location:<18} {}{separator}{}",
            step.choice.thread, step.operation, step.detail
        );
        let row_count = wrap_text(&text, (STEPS_AREA.w / MEDIUM_FONT.width) as usize).len();
        let Some(remaining_count) = free_row_count.checked_sub(row_count) else { break };
        free_row_count = remaining_count;
        paragraphs.push((text, if paragraphs.is_empty() { WHITE } else { DIM_COLOR }));
    }
    draw_paragraphs(painter, STEPS_AREA, paragraphs.into_iter().rev());
}

/// Draws the objects, starting with those of the next and the latest steps, since not all may fit.
fn draw_objects(painter: &mut Painter, view: &LabView) {
    let next_operations = view.threads.iter().filter_map(|thread| thread.state.get_operation());
    let past_operations = view.schedule.iter().rev().map(|executed| &executed.step.operation);
    let names: Vec<_> =
        next_operations.chain(past_operations).map(|operation| &operation.object).collect();
    let mut objects: Vec<_> = view.objects.iter().enumerate().collect();
    objects.sort_by_key(|(_, object)| {
        names.iter().position(|&name| *name == object.name).unwrap_or(usize::MAX)
    });
    objects.truncate((OBJECTS_AREA.h / SMALL_LINE_HEIGHT / 2) as usize);
    objects.sort_by_key(|&(index, _)| index);

    let mut paragraphs = Vec::new();
    for (_, object) in objects {
        paragraphs.push((format!("{}  {}", object.name, object.value), WHITE));
        if !object.holders.is_empty() {
            paragraphs.push((
                format!("  {}", Text::HeldBy(&object.holders).to_string(painter.language)),
                GOLD,
            ));
        }
        let views = view.threads.iter().zip(&object.views);
        let stale_views = views.filter(|&(thread, values)| {
            *values != object.value && thread.state.get_operation().is_some()
        });
        paragraphs.extend(stale_views.map(|(thread, values)| {
            (format!("  {}", Text::MayRead(&thread.name, values).to_string(painter.language)), GOLD)
        }));
    }
    draw_paragraphs(painter, OBJECTS_AREA, paragraphs);
}

fn draw_instructions(painter: &mut Painter, page: LabPage, listing: &ProgramListing) {
    let numbers: Vec<_> = listing
        .failing_choices
        .iter()
        .map(|choice| format!("{}{}", choice.thread, if choice.alternative > 0 { "*" } else { "" }))
        .collect();
    let mut lines = vec![Text::Localized(page.lab.goal).to_string(painter.language)];
    if !numbers.is_empty() {
        let text = Text::FailingOrder(&numbers.join(" ")).to_string(painter.language);
        lines.extend(
            wrap_text(&text, (BANNER_AREA.w / CODE_CHAR_WIDTH - 2) as usize).into_iter().take(5),
        );
    }
    for (row_index, line) in (0..).zip(lines) {
        let row = Rect {
            x: BANNER_AREA.x + 4,
            y: BANNER_AREA.y + 8 + 26 * row_index,
            h: 26,
            ..BANNER_AREA
        };
        painter.canvas.draw_code(&line, row, WHITE);
    }
}

/// Draws as many rows of `paragraphs` as fit in `area`, in the medium font.
fn draw_paragraphs(
    painter: &mut Painter,
    area: Rect,
    paragraphs: impl IntoIterator<Item = (String, Rgb)>,
) {
    let column_count = (area.w / MEDIUM_FONT.width) as usize;
    let rows = paragraphs.into_iter().flat_map(|(text, color)| {
        wrap_text(&text, column_count).into_iter().map(move |row| (row, color))
    });
    for (row_index, (text, color)) in (0..area.h / SMALL_LINE_HEIGHT).zip(rows) {
        let row = Rect { y: area.y + row_index * SMALL_LINE_HEIGHT, h: SMALL_LINE_HEIGHT, ..area };
        painter.canvas.draw_monospace(&MEDIUM_FONT, &text, row, Style::align_left(color));
    }
}
