//! A chart of measured speedup against thread count.

use rules::{HEIGHT, Point, Rect, Rgb, WIDTH};

use super::{DIM_COLOR, FAILURE_COLOR, PANEL_COLOR, SUCCESS_COLOR};
use crate::messages::Chart;
use crate::model::LabPage;
use crate::render::Text;
use crate::render::colors::WHITE;
use crate::render::mono_font::CODE_LINE_HEIGHT;
use crate::render::widgets::Painter;

const PLOT_AREA: Rect = Rect::new(70, 40, 440, 220);

/// Covers the playfield with `chart`. The series of `page`'s variant has a thicker line.
pub(super) fn draw_chart(painter: &mut Painter, chart: &Chart, page: LabPage) {
    painter.canvas.fill_rect(Rect::new(0, 0, WIDTH, HEIGHT), PANEL_COLOR);
    let get_row = |x, y, w| Rect::new(x, y - CODE_LINE_HEIGHT / 2, w, CODE_LINE_HEIGHT);
    painter.draw_large_text(Text::SpeedUpTitle, get_row(10, 16, WIDTH - 20), WHITE);

    let (max_threads, max_speedup) = (2 * chart.core_count, chart.core_count as f64 * 1.1);
    let to_point = |(thread_count, speedup): (usize, f64)| Point {
        x: PLOT_AREA.x + (thread_count - 1) as i32 * PLOT_AREA.w / (max_threads - 1) as i32,
        y: PLOT_AREA.get_bottom()
            - ((speedup / max_speedup).min(1.0) * f64::from(PLOT_AREA.h)) as i32,
    };
    let mut draw_polyline = |points: &[(usize, f64)], color: Rgb, thickness: i32| {
        for (pair, offset_y) in
            points.windows(2).flat_map(|pair| (0..thickness).map(move |offset_y| (pair, offset_y)))
        {
            let [from, to] = [pair[0], pair[1]]
                .map(to_point)
                .map(|point| Point { y: point.y + offset_y, ..point });
            painter.canvas.draw_line(from, to, color);
        }
    };
    let ideal_speedup = chart.core_count as f64;
    draw_polyline(&[(1, max_speedup), (1, 0.0), (max_threads, 0.0)], DIM_COLOR, 1);
    draw_polyline(
        &[(1, 1.0), (chart.core_count, ideal_speedup), (max_threads, ideal_speedup)],
        DIM_COLOR,
        1,
    );
    let get_color = |variant_index| {
        if variant_index == page.with_fixed_variant().variant_index {
            SUCCESS_COLOR
        } else {
            FAILURE_COLOR
        }
    };
    for (variant_index, series) in chart.series.iter().enumerate() {
        draw_polyline(
            series,
            get_color(variant_index),
            if variant_index == page.variant_index { 5 } else { 2 },
        );
    }

    for thread_count in [1, chart.core_count, max_threads] {
        let x = to_point((thread_count, 0.0)).x;
        painter.canvas.draw_code(
            &thread_count.to_string(),
            get_row(x - 5, PLOT_AREA.get_bottom() + 16, 40),
            DIM_COLOR,
        );
    }
    for speedup in [1, chart.core_count] {
        let y = to_point((1, speedup as f64)).y;
        painter.canvas.draw_code(
            &format!("{speedup:>3}x"),
            get_row(PLOT_AREA.x - 48, y, 40),
            DIM_COLOR,
        );
    }
    let get_legend_row = |index| {
        get_row(PLOT_AREA.get_right() + 20, 70 + 34 * index, WIDTH - PLOT_AREA.get_right() - 24)
    };
    painter.draw_large_text(Text::CoreLimit(chart.core_count), get_legend_row(0), DIM_COLOR);
    for (variant_index, series) in chart.series.iter().enumerate() {
        let Some(&(_, speedup)) = series.iter().find(|&&(count, _)| count == chart.core_count)
        else {
            continue;
        };
        let label = painter.language.select_text(page.lab.variants[variant_index].label);
        let text = Text::VariantSpeedUp(label, speedup);
        painter.draw_large_text(
            text,
            get_legend_row(2 - variant_index as i32),
            get_color(variant_index),
        );
    }
}
