//! The thread overlay: a compact table, or a panel of pages. Every metric it displays is measured.

mod cause;
mod fault_controls;
mod input;
mod pages;
mod panel;
mod state;
mod style;
mod time_selection;

use std::sync::Arc;
use std::time::{Duration, Instant};

use pages::frames::FrameLog;
use pages::{channels, input_latency, lab_graph, late, thread_graph, threads, timeline};
use rules::{HEIGHT, Rect, WIDTH};
use runtime::probe::poll_pending_stall;
use runtime::telemetry::{RateSampler, Registry, ThreadStats};
use style::PANEL_AREA;
use time_selection::SelectionCache;

use crate::audio::{CallbackMetrics, CallbackSnapshot};
use crate::model::{LabKind, Layout, OverlayMode};
use crate::render::widgets::Painter;
use crate::render::{Canvas, Scene};

pub use cause::{format_late_path, format_tick_path};
pub(crate) use fault_controls::FaultControls;
pub(crate) use input::{OverlayKey, PanelKey, find_panel_action, iter_panel_keys};
pub use pages::cores::draw_cores_page;
pub use pages::graph_layout::ThreadGraph;
pub use pages::input_latency::InputLatencyTrace;
pub(crate) use panel::handle_overlay_click;
pub use state::{OverlayPage, OverlaySelection, OverlayState, TimelineMode};
pub use style::get_thread_color;
pub use time_selection::TimeSelection;

/// At a shorter interval the metrics would be unreadable, and the cost of drawing would skew them.
const REFRESH_INTERVAL: Duration = Duration::from_millis(333);

/// Reads the runtime's telemetry and draws the overlay. It runs on the render thread.
pub struct OverlayRenderer {
    registry: Arc<Registry>,
    callback_metrics: Arc<CallbackMetrics>,
    pub(crate) renderer_description: String,
    pub(crate) frame_log: FrameLog,
    latency_trace: Option<InputLatencyTrace>,
    rates: RateSampler,
    thread_stats: Vec<ThreadStats>,
    selection_cache: SelectionCache,
    last_frame_time: Instant,
    last_callback_snapshot: CallbackSnapshot,
    next_refresh_time: Option<Instant>,
}

impl OverlayRenderer {
    /// `registry` is the game's own. While it has a child registry attached, the overlay displays
    /// the child's threads. `renderer_description` is the presenter's name, for the frames page.
    pub fn new(
        registry: Arc<Registry>,
        callback_metrics: Arc<CallbackMetrics>,
        renderer_description: String,
    ) -> Self {
        Self {
            registry,
            callback_metrics,
            renderer_description,
            frame_log: FrameLog::default(),
            latency_trace: None,
            rates: RateSampler::default(),
            thread_stats: Vec::new(),
            selection_cache: SelectionCache::default(),
            last_frame_time: Instant::now(),
            last_callback_snapshot: CallbackSnapshot::default(),
            next_refresh_time: None,
        }
    }

    /// Makes the next [`Self::draw_overlay`] call recompute the metrics and redraw the panel.
    pub fn invalidate_panel(&mut self) {
        self.next_refresh_time = None;
    }

    /// Returns when an open overlay next needs a frame, or `None` if it has been invalidated.
    pub fn get_next_refresh_time(&self) -> Option<Instant> {
        self.next_refresh_time
    }

    /// Records late ticks and frames, whether or not the overlay is open. Draws the overlay on
    /// `canvas`, and enables detailed telemetry only while the panel is open.
    ///
    /// The panel is redrawn only if it was invalidated, its refresh is due at `now`, or the calling
    /// thread is about to stall. Otherwise `canvas` keeps its previous pixels.
    pub fn draw_overlay(
        &mut self,
        canvas: &mut Canvas,
        overlay: OverlayState,
        scene: &Scene,
        now: Instant,
    ) {
        let (active_registry, is_full) =
            (self.registry.get_active_registry(), overlay.mode == OverlayMode::Full);
        [&self.registry, &active_registry]
            .into_iter()
            .for_each(|registry| registry.set_detail_enabled(is_full));
        let last_frame_time = std::mem::replace(&mut self.last_frame_time, now);
        self.registry.record_incidents(last_frame_time);
        let counts = self.registry.count_incidents();
        let late_count = counts.late_tick_count + counts.late_frame_count;
        let stalling_thread = poll_pending_stall(is_full);
        if !is_full {
            self.frame_log.pending_key_presses.clear();
        }
        let is_stale = stalling_thread.is_some()
            || self.next_refresh_time.is_none_or(|deadline| now >= deadline);
        if is_stale && overlay.mode != OverlayMode::Off {
            (self.next_refresh_time, self.thread_stats) =
                (Some(now + REFRESH_INTERVAL), active_registry.compute_stats());
        }

        let mut painter = Painter { canvas, language: scene.screen.language };
        let layout = scene.screen.page.get_layout();
        match overlay.mode {
            OverlayMode::Compact => {
                // A lab's source listing is below the playfield, so the table covers the ground
                // instead. A lab has few enough threads to fit there.
                let bottom = if layout == Layout::Lab {
                    HEIGHT
                } else {
                    Layout::COMPACT_OVERLAY_SIZE.height as i32
                };
                painter.canvas.set_clip(Rect::new(0, 0, WIDTH, bottom));
                threads::draw_compact_table(&mut painter, bottom, &self.thread_stats, late_count)
            }
            OverlayMode::Full if is_stale => {
                painter.canvas.set_clip(Rect::new(0, 0, WIDTH, HEIGHT));
                if let Some(thread) = stalling_thread {
                    panel::draw_stall_notice(&mut painter, thread);
                }
                if layout == Layout::Playfield {
                    painter.canvas.set_clip(panel::SIDEBAR_AREA);
                    panel::draw_sidebar(&mut painter, &self.thread_stats, late_count);
                }
                painter.canvas.set_clip(PANEL_AREA);
                self.draw_page(&mut painter, &active_registry, overlay, scene);
            }
            _ => {}
        }
    }

    fn draw_page(
        &mut self,
        painter: &mut Painter,
        registry: &Arc<Registry>,
        overlay: OverlayState,
        scene: &Scene,
    ) {
        self.rates.take_sample(registry);
        let mut key_presses =
            std::mem::take(&mut self.frame_log.pending_key_presses).into_iter().rev();
        let new_trace = key_presses.find_map(|(press_time, present_time)| {
            InputLatencyTrace::from_key_press(&self.registry, press_time, present_time)
        });
        self.latency_trace = new_trace.or(self.latency_trace.take());
        self.latency_trace
            .iter_mut()
            .for_each(|trace| trace.update_mix_time(&self.callback_metrics));
        let audio_snapshots = [self.last_callback_snapshot, self.callback_metrics.take_snapshot()];
        self.last_callback_snapshot = audio_snapshots[1];

        panel::draw_tabs(painter, overlay.page);
        let (stats, rates, selected_index) =
            (&self.thread_stats, &self.rates, overlay.get_thread_index(self.thread_stats.len()));
        match (overlay.page, scene.get_lab_view().filter(|lab| lab.page.kind == LabKind::Stepped)) {
            (OverlayPage::Threads, _) => {
                threads::draw_page(painter, registry, stats, rates, selected_index)
            }
            (OverlayPage::Timeline, _) => {
                let selection =
                    self.selection_cache.select_events(registry, overlay, painter.language);
                timeline::draw_page(painter, &selection, overlay)
            }
            (OverlayPage::Cores, _) => {
                let selection =
                    self.selection_cache.select_events(registry, overlay, painter.language);
                draw_cores_page(painter.canvas, painter.language, &selection)
            }
            (OverlayPage::Late, _) => {
                let incidents = &mut self.selection_cache.listed_incidents;
                *incidents = self.registry.list_incidents();
                late::draw_page(
                    painter,
                    self.registry.count_incidents(),
                    incidents,
                    overlay.item_selection,
                    self.last_frame_time,
                )
            }
            (OverlayPage::ThreadGraph | OverlayPage::Channels, Some(lab)) => {
                lab_graph::draw_page(painter, lab)
            }
            (OverlayPage::ThreadGraph, None) => {
                thread_graph::draw_page(painter, registry, stats, rates, overlay)
            }
            (OverlayPage::Channels, None) => {
                let page_index = if let OverlaySelection::Index(index) = overlay.item_selection {
                    index + 1
                } else {
                    0
                };
                if let Some(thread) = stats.get(selected_index) {
                    channels::draw_page(painter, registry, thread, rates, page_index);
                }
            }
            (OverlayPage::InputLatency, _) => {
                input_latency::draw_page(painter, self.latency_trace.as_ref())
            }
            (OverlayPage::Frames, _) => {
                self.frame_log.draw_page(painter, &self.renderer_description, audio_snapshots)
            }
        }
    }
}
