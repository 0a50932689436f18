//! The panel's key bindings, and their effect on [`OverlayState`].

use std::time::Instant;

use super::{OverlayPage, OverlaySelection, OverlayState, TimelineMode};
use crate::model::{KeyName, LocalizedText, OverlayMode};

/// The action of a key while the full panel is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PanelKey {
    Overlay(OverlayKey),
    Stall,
    Delay,
    Step,
    Quit,
}

/// Key names with their actions, and the line of help text that they share.
type KeyRow = (&'static [(&'static str, PanelKey)], LocalizedText);

pub(super) const KEY_TABLE: [KeyRow; 9] = [
    (&[("P", PanelKey::Overlay(OverlayKey::NextPage))], ("next page", "下一页")),
    (
        &[("Tab", PanelKey::Overlay(OverlayKey::NextThread))],
        ("select a thread, or click one", "选择线程，也可点击"),
    ),
    (
        &[("C", PanelKey::Overlay(OverlayKey::NextSelection))],
        ("select a channel, message or row", "选择通道、消息或一行"),
    ),
    (
        &[("S", PanelKey::Stall)],
        ("stall or resume it (not window)", "使其停滞或恢复（window 除外）"),
    ),
    (&[("D", PanelKey::Delay)], ("delay per turn: 5, 20, 50, 0 ms", "每轮延迟 5、20、50、0 毫秒")),
    (&[("F", PanelKey::Overlay(OverlayKey::Freeze))], ("freeze the timeline", "冻结时间线")),
    (
        &[
            ("Z", PanelKey::Overlay(OverlayKey::Zoom)),
            (",", PanelKey::Overlay(OverlayKey::PreviousTick)),
            (".", PanelKey::Overlay(OverlayKey::NextTick)),
        ],
        ("zoom to a tick, previous, next", "放大到一拍、前一拍、后一拍"),
    ),
    (&[("N", PanelKey::Step)], ("step a paused run by one tick", "暂停时前进一拍")),
    (&[("Q", PanelKey::Quit)], ("quit", "退出")),
];

fn iter_bindings() -> impl Iterator<Item = (KeyName, PanelKey)> {
    let entries = KEY_TABLE.into_iter().flat_map(|(entries, _)| entries);
    entries
        .map(|&(name, action)| (name.parse().expect("KEY_TABLE has only valid key names"), action))
}

/// Returns the keys that the full panel intercepts, so that the game does not receive them.
pub(crate) fn iter_panel_keys() -> impl Iterator<Item = KeyName> {
    iter_bindings().map(|(key, _)| key)
}

/// Returns the action of `key` while the full panel is open, or `None` if it is unbound.
/// `is_shift_held` reverses the direction of page and thread selection.
pub(crate) fn find_panel_action(key: KeyName, is_shift_held: bool) -> Option<PanelKey> {
    let (_, action) = iter_bindings().find(|&(bound_key, _)| bound_key == key)?;
    Some(match action {
        PanelKey::Overlay(OverlayKey::NextPage) if is_shift_held => {
            PanelKey::Overlay(OverlayKey::PreviousPage)
        }
        PanelKey::Overlay(OverlayKey::NextThread) if is_shift_held => {
            PanelKey::Overlay(OverlayKey::PreviousThread)
        }
        _ => action,
    })
}

/// A key action that changes only [`OverlayState`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OverlayKey {
    CycleMode,
    NextPage,
    PreviousPage,
    NextThread,
    PreviousThread,
    NextSelection,
    Freeze,
    Zoom,
    PreviousTick,
    NextTick,
}

/// The threads' event buffers hold a little over two seconds of history.
const MAX_TICKS_BACK: usize = 99;

impl OverlayKey {
    /// Applies this action to `overlay`. Only `CycleMode` has an effect unless the full panel is
    /// open. `now` becomes the freeze time if the action freezes a live timeline.
    pub(crate) fn apply_to_overlay(self, overlay: &mut OverlayState, now: Instant) {
        use OverlayMode::*;
        use TimelineMode::*;
        match (self, overlay.mode, overlay.page, overlay.item_selection) {
            (Self::Zoom, Full, OverlayPage::Late, OverlaySelection::Index(index)) => {
                return overlay.open_incident(index);
            }
            (Self::Zoom, Full, OverlayPage::Late, _) => return overlay.open_incident(0),
            (Self::Freeze | Self::Zoom, Full, page, _) if page != OverlayPage::Cores => {
                overlay.set_page(OverlayPage::Timeline)
            }
            _ => {}
        }
        let offset_page = |offset: usize| {
            OverlayPage::ALL[(overlay.page as usize + offset) % OverlayPage::ALL.len()]
        };
        let (next_page, previous_page) = (offset_page(1), offset_page(OverlayPage::ALL.len() - 1));
        match (self, overlay.mode, &mut overlay.timeline_mode) {
            (Self::CycleMode, Off, _) => overlay.mode = Compact,
            (Self::CycleMode, Compact, _) => overlay.mode = Full,
            (Self::CycleMode, Full, _) => {
                *overlay = OverlayState { page: overlay.page, ..OverlayState::default() }
            }
            (_, Off | Compact, _) => {}
            (Self::NextPage, ..) => overlay.set_page(next_page),
            (Self::PreviousPage, ..) => overlay.set_page(previous_page),
            (Self::NextThread, ..) => {
                (overlay.thread_selection, overlay.item_selection) =
                    (overlay.thread_selection + 1, OverlaySelection::Empty)
            }
            (Self::PreviousThread, ..) => {
                (overlay.thread_selection, overlay.item_selection) =
                    (overlay.thread_selection - 1, OverlaySelection::Empty)
            }
            (Self::NextSelection, ..) => {
                overlay.item_selection = OverlaySelection::Index(
                    if let OverlaySelection::Index(index) = overlay.item_selection {
                        index + 1
                    } else {
                        0
                    },
                )
            }
            (Self::Freeze, _, Live) => overlay.timeline_mode = Frozen { freeze_time: now },
            (Self::Freeze, ..) => overlay.timeline_mode = Live,
            (Self::Zoom, _, Live) => {
                overlay.timeline_mode = Zoomed { freeze_time: now, ticks_back: 0 }
            }
            (Self::Zoom, _, &mut Frozen { freeze_time }) => {
                overlay.timeline_mode = Zoomed { freeze_time, ticks_back: 0 }
            }
            (Self::Zoom, _, Zoomed { .. } | Recorded { .. }) => overlay.timeline_mode = Live,
            (Self::PreviousTick, _, Zoomed { ticks_back, .. }) => {
                *ticks_back = MAX_TICKS_BACK.min(*ticks_back + 1)
            }
            (Self::NextTick, _, Zoomed { ticks_back, .. }) => {
                *ticks_back = ticks_back.saturating_sub(1)
            }
            (Self::PreviousTick, _, Recorded { row_index }) => {
                *row_index = row_index.saturating_sub(1)
            }
            (Self::NextTick, _, Recorded { row_index }) => *row_index += 1,
            (Self::PreviousTick | Self::NextTick, ..) => {}
        }
    }
}
