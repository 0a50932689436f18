//! The overlay's UI state: mode, page and selection.

use std::time::Instant;

use rules::Point;

use crate::model::OverlayMode;

/// The overlay's UI state. The window thread owns it, so that the overlay still responds to input
/// while the director is stalled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OverlayState {
    /// Whether the overlay is off, a compact table or the full panel.
    pub mode: OverlayMode,
    /// The panel's current page. It is preserved when the panel closes.
    pub page: OverlayPage,
    /// The selected channel or message on the current page.
    pub item_selection: OverlaySelection,
    /// The number of single steps requested. A change makes a frozen timeline take a new snapshot.
    pub step_count: u32,
    /// The time range that the timeline and the cores page display.
    pub timeline_mode: TimelineMode,
    /// The selected thread's index, modulo the active registry's thread count, which changes when a
    /// lab opens.
    pub thread_selection: isize,
}

impl OverlayState {
    /// Switches to `page` and clears `item_selection`.
    pub fn set_page(&mut self, page: OverlayPage) {
        (self.page, self.item_selection) = (page, OverlaySelection::Empty);
    }

    /// Switches to the timeline of the incident in row `row_index` of [`OverlayPage::Late`].
    pub fn open_incident(&mut self, row_index: usize) {
        self.set_page(OverlayPage::Timeline);
        self.timeline_mode = TimelineMode::Recorded { row_index };
    }

    /// Returns `thread_selection` wrapped into `0..thread_count`, or 0 if `thread_count` is 0.
    pub fn get_thread_index(self, thread_count: usize) -> usize {
        self.thread_selection.rem_euclid(thread_count.max(1) as isize) as usize
    }
}

/// The time range that the timeline and the cores page display.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimelineMode {
    /// The last 50 ms, captured again on each refresh.
    #[default]
    Live,
    /// The last 50 ms of a cached snapshot.
    Frozen {
        /// When the user froze the timeline. It identifies the cached snapshot.
        freeze_time: Instant,
    },
    /// A single tick of a cached snapshot.
    Zoomed {
        /// When the user froze the timeline. It identifies the cached snapshot.
        freeze_time: Instant,
        /// The tick to display, counted back from the snapshot's latest, which is 0.
        ticks_back: usize,
    },
    /// A late tick or frame from the flight recorder.
    Recorded {
        /// Its row on [`OverlayPage::Late`], modulo the row count.
        row_index: usize,
    },
}

/// A page of the full panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OverlayPage {
    /// A table of metrics with a row for each thread.
    #[default]
    Threads,
    /// Each thread's turns on one time axis, and a tick's critical path.
    Timeline,
    /// The threads and their channels as a directed graph.
    ThreadGraph,
    /// The selected thread's channels, each with its latest message.
    Channels,
    /// The latency of each hop from the latest jump key press to its frame and its sound.
    InputLatency,
    /// Frame timings and audio callback metrics.
    Frames,
    /// Which thread ran on each core, over the timeline's time range.
    Cores,
    /// The worst late ticks and frames, each with its cause.
    Late,
}

impl OverlayPage {
    /// Every page in tab order. A page's index equals its discriminant.
    pub const ALL: [Self; 8] = [
        Self::Threads,
        Self::Timeline,
        Self::ThreadGraph,
        Self::Channels,
        Self::InputLatency,
        Self::Frames,
        Self::Cores,
        Self::Late,
    ];
}

/// A selected channel or message arrow. The render thread resolves it, since it has the layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OverlaySelection {
    /// No item is selected.
    #[default]
    Empty,
    /// Selected by keyboard: an index, modulo the item count.
    Index(usize),
    /// Selected by a click at this point, in canvas pixels.
    NearestTo(Point),
}

impl OverlaySelection {
    /// Returns the selected item's index in `positions`, which are in canvas pixels. Returns `None`
    /// if the selection or `positions` is empty, or if no item is near the click.
    pub fn find_index(self, positions: impl ExactSizeIterator<Item = Point>) -> Option<usize> {
        match self {
            Self::Empty => None,
            Self::Index(index) => index.checked_rem(positions.len()),
            Self::NearestTo(click) => {
                // Items are much wider than tall, so vertical distance has more weight.
                let distance = |position: Point| {
                    (position.x - click.x).abs() / 7 + (position.y - click.y).abs()
                };
                let candidates =
                    positions.map(distance).enumerate().filter(|&(_, distance)| distance < 28);
                candidates.min_by_key(|&(_, distance)| distance).map(|(index, _)| index)
            }
        }
    }
}
