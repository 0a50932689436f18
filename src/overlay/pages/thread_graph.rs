//! The thread graph page: the flow of a tick, and the selected thread's other channels.

use rules::{Point, Rect, Rgb};
use runtime::OverflowPolicy;
use runtime::telemetry::{ChannelStats, RateSampler, Registry, ThreadState, ThreadStats};

use super::graph_layout::{
    BUS_Y, GraphEdge, GraphNode, RETURN_LANE_HEIGHT, TITLE_HEIGHT, ThreadGraph,
};
use super::threads;
use crate::overlay::style::{
    ACTIVE_COLOR, BACKGROUND_COLOR, BODY_AREA, BORDER_COLOR, DIM_TEXT_COLOR, FOOTER_AREA,
    HIGHLIGHT_COLOR, LINE_HEIGHT, SELECTED_COLOR, TEXT_COLOR, WARNING_COLOR, format_count,
    format_latest_message, format_queue_length, format_rate, get_policy_label,
};
use crate::overlay::{OverlaySelection, OverlayState};
use crate::render::Canvas;
use crate::render::font::Style;
use crate::render::mono_font::{LARGE_FONT, MEDIUM_FONT};
use crate::render::widgets::Painter;

/// Draws the graph of `registry`. `stats` and `rates` must come from the same registry.
pub(crate) fn draw_page(
    painter: &mut Painter,
    registry: &Registry,
    stats: &[ThreadStats],
    rates: &RateSampler,
    overlay: OverlayState,
) {
    let (graph, selected_index) =
        (ThreadGraph::from_registry(registry), overlay.get_thread_index(stats.len()));
    let selected_edges: Vec<_> =
        graph.edges.iter().filter(|edge| edge.thread_indices.contains(&selected_index)).collect();
    let other_edges: Vec<_> =
        selected_edges.iter().copied().filter(|edge| !graph.is_flow(edge)).collect();
    other_edges.iter().for_each(|edge| draw_bus_edge(painter.canvas, &graph, edge));
    draw_flow(painter, &graph, stats);
    for (index, node) in graph.nodes.iter().enumerate() {
        let is_peer = |edge: &&&GraphEdge| {
            edge.node_indices.contains(&index) && !node.thread_indices.contains(&selected_index)
        };
        let channel_names: Vec<_> =
            other_edges.iter().filter(is_peer).map(|edge| edge.channel.name).collect();
        draw_node(painter, &graph, node, stats, selected_index, &channel_names);
    }

    match overlay.item_selection {
        OverlaySelection::Index(index) if !selected_edges.is_empty() => {
            let GraphEdge { thread_indices, channel_index, channel, .. } =
                selected_edges[index % selected_edges.len()];
            let line = format!(
                "{} -> {}, {}: {}, {}, {}/s, -{}: {}",
                graph.threads[thread_indices[0]].0,
                channel.owner,
                channel.name,
                format_queue_length(channel.get_queue_length(), channel.capacity),
                painter.language.select_text(get_policy_label(channel)),
                format_rate(rates.compute_send_rate(*channel_index)),
                format_count(channel.get_drop_count()),
                format_latest_message(channel)
            );
            painter.draw_truncated_text(&line, FOOTER_AREA, TEXT_COLOR)
        }
        _ => {
            let legend = (
                "Channels used so far. Green: blocks when full. Gray: never blocks. Yellow: the selected thread's others. C inspects them.",
                "已用过的通道。绿色：满时阻塞。灰色：从不阻塞。黄色：所选线程的其他通道。按 C 逐个查看。",
            );
            painter.draw_localized_text(legend, FOOTER_AREA, DIM_TEXT_COLOR)
        }
    }
}

/// Draws `edge` along the bus above the bottom row, so that it crosses no node.
fn draw_bus_edge(canvas: &mut Canvas, graph: &ThreadGraph, edge: &GraphEdge) {
    // From the node's border, by a corner, to the bus.
    let [from, to] = edge.node_indices.map(|index| {
        let node @ GraphNode { rect, column, .. } = &graph.nodes[index];
        let (center_x, side_x, side_y) =
            (rect.get_center().x, rect.get_right() + 13, rect.get_bottom() - 8);
        match column {
            None => [(center_x, rect.y - 2), (center_x, BUS_Y), (center_x, BUS_Y)],
            Some(_) if graph.is_stacked(node) => {
                [(rect.get_right(), side_y), (side_x, side_y), (side_x, BUS_Y)]
            }
            Some(_) => [(center_x, rect.get_bottom()), (center_x, BUS_Y), (center_x, BUS_Y)],
        }
        .map(|(x, y)| Point { x, y })
    });
    for &[start, end] in [from[0], from[1], from[2], to[2], to[1]].array_windows() {
        canvas.draw_thick_line(start, end, HIGHLIGHT_COLOR);
    }
    canvas.draw_thick_arrow(to[1], to[0], HIGHLIGHT_COLOR);
}

/// A channel of capacity 1 is full whenever it is in use, so it counts only if its receiver is
/// stalled or blocked.
fn is_congested(channel: &ChannelStats, stats: &[ThreadStats]) -> bool {
    let is_owner_suspended = |thread: &ThreadStats| {
        thread.name == channel.owner
            && matches!(thread.state, ThreadState::Stalled | ThreadState::Blocked(_))
    };
    Some(channel.get_queue_length()) == channel.capacity
        && (channel.capacity > Some(1) || stats.iter().any(is_owner_suspended))
}

/// Draws the edges that a tick follows, with right angles so that none crosses a node.
fn draw_flow(painter: &mut Painter, graph: &ThreadGraph, stats: &[ThreadStats]) {
    let get_color = |channel: &ChannelStats| match channel.overflow_policy {
        _ if is_congested(channel, stats) => WARNING_COLOR,
        OverflowPolicy::Block => ACTIVE_COLOR,
        _ => DIM_TEXT_COLOR,
    };
    let mut edges: Vec<_> = graph
        .edges
        .iter()
        .filter(|edge| graph.is_flow(edge))
        .map(|edge| (edge, get_color(&edge.channel)))
        .collect();
    // Edges share segments, so the more important color is drawn last.
    edges.sort_by_key(|&(_, color)| {
        [DIM_TEXT_COLOR, ACTIVE_COLOR, WARNING_COLOR].iter().position(|&other| other == color)
    });
    let mut labels: Vec<(Rect, &str)> = Vec::new();
    for (edge, color) in edges {
        let [from, to] = edge.node_indices.map(|index| graph.nodes[index].rect);
        let (start, end) = (from.get_center(), to.get_center());
        let (corners, label_area) = if to.x > from.x {
            // The label is on the side of the single thread, where the edges of a fan are one line.
            let is_fan_in = graph.is_stacked(&graph.nodes[edge.node_indices[0]]);
            let (turn_x, label_x, label_y) = if is_fan_in {
                (from.get_right() + 26, from.get_right() + 28, end.y)
            } else {
                (to.x - 22, from.get_right(), start.y)
            };
            let corners = [
                (from.get_right(), start.y),
                (turn_x, start.y),
                (turn_x, end.y),
                (to.x - 2, end.y),
            ];
            (
                corners,
                Rect::new(
                    label_x + 2,
                    label_y - LINE_HEIGHT - 5,
                    LARGE_FONT.width * edge.channel.name.len() as i32,
                    LINE_HEIGHT,
                ),
            )
        } else {
            let y = BODY_AREA.y + RETURN_LANE_HEIGHT / 2 - 3;
            (
                [(start.x, from.y), (start.x, y), (end.x, y), (end.x, to.y - 2)],
                Rect::new(end.x + 8, y + 4, 160, LINE_HEIGHT),
            )
        };
        let [first, second, third, last] = corners.map(|(x, y)| Point { x, y });
        painter.canvas.draw_thick_line(first, second, color);
        painter.canvas.draw_thick_line(second, third, color);
        painter.canvas.draw_thick_arrow(third, last, color);
        labels.push((label_area, edge.channel.name));
    }
    labels.into_iter().for_each(|(area, name)| painter.canvas.draw_code(name, area, TEXT_COLOR));
}

fn get_colors(thread: &ThreadStats, is_selected: bool) -> (Rgb, Rgb) {
    match threads::get_state_color(thread) {
        WARNING_COLOR => (WARNING_COLOR, BACKGROUND_COLOR),
        _ if is_selected => (HIGHLIGHT_COLOR, BACKGROUND_COLOR),
        _ => (SELECTED_COLOR, TEXT_COLOR),
    }
}

/// Below its title, a thread has its fault or blocked state if it has one, or else the
/// `channel_names` that it shares with the selected thread, or else its rate of turns.
fn draw_node(
    painter: &mut Painter,
    graph: &ThreadGraph,
    node: &GraphNode,
    stats: &[ThreadStats],
    selected_index: usize,
    channel_names: &[&str],
) {
    let is_group = node.thread_indices.len() > 1;
    if is_group {
        painter.canvas.fill_rect(node.rect, BORDER_COLOR);
        painter.canvas.draw_label(
            &node.title,
            Rect { h: TITLE_HEIGHT, ..node.rect },
            Style::align_center(TEXT_COLOR).with_scale(2),
        );
    }
    for (&index, thread) in
        node.thread_indices.iter().filter_map(|index| Some((index, stats.get(*index)?)))
    {
        let (area, (background, foreground)) =
            (graph.threads[index].1, get_colors(thread, index == selected_index));
        painter.canvas.fill_rect(area.inset_by(i32::from(is_group)), background);
        if index == selected_index {
            painter.canvas.draw_outline(area, TEXT_COLOR);
        }
        if let Some((_, suffix)) = thread.name.split_once(':').filter(|_| is_group) {
            painter.canvas.draw_monospace(
                &LARGE_FONT,
                suffix,
                area,
                Style::align_center(foreground),
            );
            continue;
        }
        painter.canvas.draw_label(
            thread.name,
            Rect { h: TITLE_HEIGHT, ..area },
            Style::align_center(foreground).with_scale(2),
        );
        let detail_area = Rect { y: area.y + TITLE_HEIGHT, h: area.h - TITLE_HEIGHT, ..area };
        let (text, color) = match channel_names {
            _ if background == WARNING_COLOR => {
                (threads::format_state(thread, painter.language), foreground)
            }
            [] => (
                format!(
                    "{} {}",
                    format_rate(Some(thread.turns_per_second)),
                    painter.language.select_text(("turns/s", "轮/秒"))
                ),
                foreground,
            ),
            [name] => ((*name).to_owned(), HIGHLIGHT_COLOR),
            [name, others @ ..] => (format!("{name} +{}", others.len()), HIGHLIGHT_COLOR),
        };
        let font =
            if LARGE_FONT.width * text.len() as i32 <= area.w { &LARGE_FONT } else { &MEDIUM_FONT };
        painter.canvas.draw_monospace(font, &text, detail_area, Style::align_center(color));
    }
}
