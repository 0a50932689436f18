//! A stepped lab's graph: its threads, its shared objects, and which thread has accessed or is
//! blocked on which object.

use model_checker::SchedulingState;
use rules::{Point, Rect};

use crate::messages::LabView;
use crate::overlay::style::{
    ACTIVE_COLOR, BACKGROUND_COLOR, BODY_AREA, BORDER_COLOR, DIM_TEXT_COLOR, FOOTER_AREA,
    STRIPE_COLOR, TEXT_COLOR, WARNING_COLOR,
};
use crate::render::font::Style;
use crate::render::mono_font::LARGE_FONT;
use crate::render::widgets::Painter;

/// Draws the threads of `lab` above its shared objects, with an edge for each access and each wait.
pub(crate) fn draw_page(painter: &mut Painter, lab: &LabView) {
    let compute_node_rect = |index: usize, count: usize, y, h| {
        let column_width = BODY_AREA.w / count as i32;
        let w = (column_width - 20).min(380);
        Rect::new(BODY_AREA.x + index as i32 * column_width + (column_width - w) / 2, y, w, h)
    };
    let compute_thread_rect =
        |index| compute_node_rect(index, lab.threads.len(), BODY_AREA.y + 30, 44);
    let compute_object_rect =
        |index| compute_node_rect(index, lab.objects.len(), BODY_AREA.get_bottom() - 110, 84);

    for (index, thread) in lab.threads.iter().enumerate() {
        let blocked_on = match &thread.state {
            SchedulingState::Blocked(operation, _) => Some(&*operation.object),
            _ => None,
        };
        let steps = lab
            .schedule
            .iter()
            .map(|entry| &entry.step)
            .filter(|step| step.thread_name == thread.name);
        let accesses = steps.map(|step| (&*step.operation.object, ACTIVE_COLOR));
        for (object, color) in accesses.chain(blocked_on.map(|object| (object, WARNING_COLOR))) {
            let object_target =
                lab.objects.iter().position(|other| other.name == object).map(compute_object_rect);
            let thread_target =
                lab.threads.iter().position(|other| other.name == object).map(compute_thread_rect);
            let from = Point {
                x: compute_thread_rect(index).get_center().x,
                y: compute_thread_rect(index).get_bottom(),
            };
            let arrow_targets = [
                object_target.map(|node| (node, node.y - 1)),
                thread_target.map(|node| (node, node.get_bottom())),
            ];
            for (target, y) in arrow_targets.into_iter().flatten().take(1) {
                let x = target.get_center().x + (from.x - target.get_center().x) / 8;
                (0..3).for_each(|offset| {
                    painter.canvas.draw_arrow(
                        Point { x: from.x + offset, ..from },
                        Point { x: x + offset, y },
                        color,
                    )
                });
            }
        }
        let (background, foreground) = if blocked_on.is_some() {
            (WARNING_COLOR, BACKGROUND_COLOR)
        } else {
            (BORDER_COLOR, TEXT_COLOR)
        };
        painter.canvas.fill_rect(compute_thread_rect(index), background);
        painter.canvas.draw_label(
            &thread.name,
            compute_thread_rect(index),
            Style::align_center(foreground).with_scale(2),
        );
    }
    for (index, object) in lab.objects.iter().enumerate() {
        let area = compute_object_rect(index);
        painter.canvas.fill_rect(area, STRIPE_COLOR);
        painter.canvas.draw_label(
            &object.name,
            Rect { h: 44, ..area },
            Style::align_center(TEXT_COLOR).with_scale(2),
        );
        let text = [object.value.clone()]
            .into_iter()
            .chain(object.holders.iter().map(|holder| format!("({holder})")));
        let text = text.collect::<Vec<_>>().join(" ");
        painter.canvas.draw_monospace(
            &LARGE_FONT,
            &text,
            Rect { y: area.y + 44, h: 30, ..area },
            Style::align_center(DIM_TEXT_COLOR),
        );
    }
    let legend = (
        "Green: accessed. Orange: blocked on. In parentheses: the threads that hold it.",
        "绿色：已访问。橙色：阻塞于此。括号内：持有它的线程。",
    );
    painter.draw_localized_text(legend, FOOTER_AREA, DIM_TEXT_COLOR);
}
