//! Lays out the thread graph from the registry's threads and channels, in the order of a tick.

use std::sync::Arc;

use rules::Rect;
use runtime::OverflowPolicy;
use runtime::telemetry::{ChannelStats, Registry, ThreadOrigin};

use crate::overlay::style::BODY_AREA;

const NODE_HEIGHT: i32 = 52;
pub(super) const TITLE_HEIGHT: i32 = 32;
const MEMBER_WIDTH: i32 = 80;
const MEMBER_HEIGHT: i32 = 22;
const MEMBERS_PER_ROW: usize = 3;
/// The space above the columns, for an edge that runs back to an earlier one.
pub(super) const RETURN_LANE_HEIGHT: i32 = 14;
/// The line between the columns and the bottom row, which edges outside the flow of a tick follow.
pub(super) const BUS_Y: i32 = BODY_AREA.get_bottom() - NODE_HEIGHT - 22;

/// The layout of the thread graph page, in canvas pixels.
pub struct ThreadGraph {
    /// Each thread's name and clickable area, in registry order.
    pub threads: Vec<(&'static str, Rect)>,
    /// In registry order of their first threads.
    pub nodes: Vec<GraphNode>,
    /// One for each thread that has sent on each channel, if both threads are registered.
    pub edges: Vec<GraphEdge>,
}

/// A thread, or the threads whose names have the same prefix before a colon.
pub struct GraphNode {
    /// The thread's name, or the prefix and `:*`.
    pub title: String,
    /// Indices into [`ThreadGraph::threads`].
    pub thread_indices: Vec<usize>,
    /// The stage of a tick that it belongs to. `None` for the row of threads that no tick visits.
    pub column: Option<usize>,
    /// Contains the area of each of its threads.
    pub rect: Rect,
}

/// One thread's use of one channel.
pub struct GraphEdge {
    /// The sender's and the owner's indices in [`ThreadGraph::threads`].
    pub thread_indices: [usize; 2],
    /// Their indices in [`ThreadGraph::nodes`].
    pub node_indices: [usize; 2],
    /// The index of `channel` in the registry.
    pub channel_index: usize,
    /// The channel that the sender has sent on.
    pub channel: Arc<ChannelStats>,
}

impl ThreadGraph {
    /// The game spawns its threads in the order in which a tick passes through them, up to the last
    /// that can block a sender. Those get columns, and consecutive ones whose first channels have the
    /// same name share one. The rest get a row below. In a lab, every thread gets a column.
    pub fn from_registry(registry: &Registry) -> Self {
        let (records, channels) = (registry.get_threads(), registry.get_channels());
        let iter_channels = |name| channels.iter().filter(move |channel| channel.owner == name);
        let is_ring = registry.tick_end_channel.get().is_some();
        let last_stage_index = records.iter().rposition(|record| {
            !is_ring
                || iter_channels(record.name)
                    .any(|channel| channel.overflow_policy == OverflowPolicy::Block)
        });

        let (mut nodes, mut column_channels) = (Vec::<GraphNode>::new(), Vec::new());
        for (index, record) in records.iter().enumerate() {
            let title = record
                .name
                .split_once(':')
                .map_or(record.name.to_owned(), |(prefix, _)| format!("{prefix}:*"));
            if let Some(node) = nodes.iter_mut().find(|node| node.title == title) {
                node.thread_indices.push(index);
                continue;
            }
            let column = (Some(index) <= last_stage_index
                && record.origin == ThreadOrigin::Spawned)
                .then(|| {
                    let channel_name =
                        iter_channels(record.name).next().map(|channel| channel.name);
                    if channel_name.is_none() || column_channels.last() != Some(&channel_name) {
                        column_channels.push(channel_name);
                    }
                    column_channels.len() - 1
                });
            nodes.push(GraphNode {
                title,
                thread_indices: vec![index],
                column,
                rect: Rect::default(),
            });
        }
        position_nodes(&mut nodes, column_channels.len());

        let find_node = |thread_index| {
            nodes
                .iter()
                .position(|node| node.thread_indices.contains(&thread_index))
                .expect("every thread has a node")
        };
        let find_thread = |name| records.iter().position(|record| record.name == name);
        let mut edges = Vec::new();
        for (channel_index, channel) in channels.iter().enumerate() {
            let pairs = channel
                .get_sender_names()
                .into_iter()
                .filter_map(|sender| Some([find_thread(sender)?, find_thread(channel.owner)?]));
            edges.extend(pairs.map(|thread_indices| GraphEdge {
                thread_indices,
                node_indices: thread_indices.map(find_node),
                channel_index,
                channel: channel.clone(),
            }));
        }
        let threads = (0..)
            .zip(&records)
            .map(|(index, record)| {
                (record.name, nodes[find_node(index)].compute_thread_rect(index))
            })
            .collect();
        Self { threads, nodes, edges }
    }

    /// Whether `node` shares its column with another.
    pub(super) fn is_stacked(&self, node: &GraphNode) -> bool {
        self.nodes.iter().filter(|other| other.column == node.column).count() > 1
    }

    /// Whether `edge` carries a tick: to the next column, or on a channel that blocks when it is
    /// full.
    pub fn is_flow(&self, edge: &GraphEdge) -> bool {
        let [Some(from), Some(to)] = edge.node_indices.map(|index| self.nodes[index].column) else {
            return false;
        };
        to == from + 1 || edge.channel.overflow_policy == OverflowPolicy::Block
    }
}

impl GraphNode {
    /// Returns the width and the height. A group has a grid of its threads below its title.
    fn compute_size(&self) -> (i32, i32) {
        match self.thread_indices.len() {
            1 => ((15 * self.title.len() as i32 + 16).max(124), NODE_HEIGHT),
            count => (
                MEMBERS_PER_ROW as i32 * MEMBER_WIDTH + 4,
                TITLE_HEIGHT + count.div_ceil(MEMBERS_PER_ROW) as i32 * MEMBER_HEIGHT + 2,
            ),
        }
    }

    fn compute_thread_rect(&self, thread_index: usize) -> Rect {
        let Some(index) = self
            .thread_indices
            .iter()
            .position(|&other| other == thread_index)
            .filter(|_| self.thread_indices.len() > 1)
        else {
            return self.rect;
        };
        let (column, row) = ((index % MEMBERS_PER_ROW) as i32, (index / MEMBERS_PER_ROW) as i32);
        Rect::new(
            self.rect.x + 2 + column * MEMBER_WIDTH,
            self.rect.y + TITLE_HEIGHT + row * MEMBER_HEIGHT,
            MEMBER_WIDTH,
            MEMBER_HEIGHT,
        )
    }
}

/// Spaces the columns, the nodes of each column, and the nodes of the bottom row evenly.
fn position_nodes(nodes: &mut [GraphNode], column_count: usize) {
    let flow_area = Rect {
        y: BODY_AREA.y + RETURN_LANE_HEIGHT,
        h: BODY_AREA.h - RETURN_LANE_HEIGHT - NODE_HEIGHT - 30,
        ..BODY_AREA
    };
    let get_width = |column| {
        nodes
            .iter()
            .filter(|node| node.column == Some(column))
            .map(|node| node.compute_size().0)
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<_> = (0..column_count).map(get_width).collect();
    for (column, x) in distribute(&widths, flow_area.x, flow_area.w, 200).into_iter().enumerate() {
        let column_nodes: Vec<_> =
            nodes.iter_mut().filter(|node| node.column == Some(column)).collect();
        let heights: Vec<_> = column_nodes.iter().map(|node| node.compute_size().1).collect();
        for ((node, y), h) in column_nodes
            .into_iter()
            .zip(distribute(&heights, flow_area.y, flow_area.h, 20))
            .zip(heights)
        {
            node.rect = Rect::new(x, y, widths[column], h);
        }
    }
    let row_nodes: Vec<_> = nodes.iter_mut().filter(|node| node.column.is_none()).collect();
    let widths = vec![(BODY_AREA.w / row_nodes.len().max(1) as i32 - 16).min(260); row_nodes.len()];
    for ((node, x), w) in
        row_nodes.into_iter().zip(distribute(&widths, BODY_AREA.x, BODY_AREA.w, 60)).zip(widths)
    {
        node.rect = Rect::new(x, BODY_AREA.get_bottom() - NODE_HEIGHT, w, NODE_HEIGHT);
    }
}

/// Returns where each of `sizes` starts, centered in `length` from `start`, with equal gaps of up
/// to `max_gap`.
fn distribute(sizes: &[i32], start: i32, length: i32, max_gap: i32) -> Vec<i32> {
    let (spare_length, gap_count) =
        (length - sizes.iter().sum::<i32>(), (sizes.len() as i32 - 1).max(0));
    let gap = (spare_length / gap_count.max(1)).min(max_gap);
    let advance =
        |position: &mut i32, size| Some(std::mem::replace(position, *position + size + gap));
    sizes.iter().scan(start + (spare_length - gap * gap_count) / 2, advance).collect()
}
