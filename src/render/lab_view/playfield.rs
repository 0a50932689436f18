//! What a lab draws over the playfield: the close-up and its annotation, and the schedule's
//! outcome.

use rules::{HEIGHT, Point, Rect, WIDTH};

use super::{banner, chart};
use crate::messages::{Annotation, LabDisplay, LabView};
use crate::model::OverlayMode;
use crate::render::Text;
use crate::render::colors::{CREAM, DARK_PLUM, WHITE};
use crate::render::font::{self, Style};

use crate::render::widgets::Painter;

/// The top-left corner of the quarter of the playfield that a close-up shows.
const CLOSE_UP_ORIGIN: Point = Point { x: 0, y: 126 };
const BANNER_AREA: Rect = Rect::new(310, 8, 482, 168);

/// Draws the close-up or chart of `view`, if any, and then its outcome, remark or goal.
pub(super) fn draw_playfield(painter: &mut Painter, view: &LabView, overlay: OverlayMode) {
    match &view.display {
        LabDisplay::Game(..) | LabDisplay::Program(_) => {}
        LabDisplay::CloseUp(_, annotation) => {
            painter.canvas.magnify_region(CLOSE_UP_ORIGIN, Rect::new(0, 0, WIDTH, HEIGHT));
            if let Some(annotation) = annotation {
                draw_annotation(painter, annotation);
            }
        }
        LabDisplay::Chart(chart) => chart::draw_chart(painter, chart, view.page),
    }
    if banner::draw_banner(painter, BANNER_AREA, view) {
        return;
    }
    match view.counters.as_ref().and_then(|counters| counters.remark) {
        Some(remark) => {
            let banner = Rect::new(10, 8, WIDTH - 20, 30);
            painter.canvas.fill_rounded_rect(banner, DARK_PLUM);
            painter.draw_large_text(
                Text::Localized(remark),
                Rect { x: banner.x + 10, ..banner },
                WHITE,
            );
        }
        // The full overlay panel covers the goal's usual area.
        None if overlay == OverlayMode::Full && !matches!(view.display, LabDisplay::Chart(_)) => {
            let banner = Rect::new(10, 8, WIDTH - 20, 30);
            painter.canvas.fill_rounded_rect(banner, CREAM);
            let [goal, code_hint] =
                [view.page.lab.goal, ("The code is under the panel.", "代码在面板下面。")]
                    .map(|text| painter.language.select_text(text));
            painter.canvas.draw_label(
                &format!("{goal}  {code_hint}"),
                banner,
                Style::align_center(DARK_PLUM),
            );
        }
        None => {}
    }
}

fn draw_annotation(painter: &mut Painter, Annotation { area, text }: &Annotation) {
    let Rect { x, y, w, h } =
        area.translate_by(Point { x: -CLOSE_UP_ORIGIN.x, y: -CLOSE_UP_ORIGIN.y });
    let outline = Rect::new(2 * x, 2 * y, 2 * w, 2 * h);
    (0..3).for_each(|inset| painter.canvas.draw_outline(outline.inset_by(-inset), DARK_PLUM));
    let text = painter.language.select_text(*text);
    // Below the banner, and above the obstacles.
    let card = Rect::new(outline.get_right() + 24, 140, 2 * font::measure_width(text) + 24, 44);
    let from = Point {
        x: outline.get_right(),
        y: card.get_center().y.clamp(outline.y, outline.get_bottom()),
    };
    for offset_y in 0..3 {
        let to = Point { x: card.x, y: card.get_center().y + offset_y };
        painter.canvas.draw_line(Point { y: from.y + offset_y, ..from }, to, DARK_PLUM);
    }
    painter.canvas.truncated_label_count += u32::from(card.get_right() > WIDTH);
    painter.canvas.fill_rounded_rect(card, DARK_PLUM);
    painter.canvas.fill_rounded_rect(card.inset_by(3), CREAM);
    painter.canvas.draw_label(text, card, Style::align_center(DARK_PLUM).with_scale(2));
}
