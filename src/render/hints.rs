//! The input hints along the bottom edge, for the active input device.

use rules::{HEIGHT, Mode, Point, Rect, TickContext, WIDTH};

use super::Text;
use super::colors::{DARK_PLUM, DARK_SAND, SAND, mix_colors};
use super::font::{self, Style};
use super::widgets::Painter;
use crate::model::{
    Control, InputDevice, KeyName, Language, LocalizedText, MenuAction, Page, RoundPhase, Screen,
};

const KEYCAP_MARGIN: i32 = 9;

/// The elapsed run time at which the hints start to fade out.
const FADE_START_MS: u64 = 4_000;
const FADE_DURATION_MS: u64 = 1_000;

const JUMP_TEXT: LocalizedText = ("jump (hold: higher)", "跳跃（按住更高）");
const PRESS_SKY_TEXT: LocalizedText = ("Press the sky", "按天空");
const DUCK_TEXT: LocalizedText = ("duck", "下蹲");
const PAUSE_TEXT: LocalizedText = ("pause", "暂停");
const RESUME_TEXT: LocalizedText = ("resume", "继续");
const RESTART_TEXT: LocalizedText = ("restart", "重新开始");
const REWIND_TEXT: LocalizedText = ("rewind", "回退");
const CHOOSE_TEXT: LocalizedText = ("choose", "选择");
const CONFIRM_TEXT: LocalizedText = ("confirm", "确定");
const BACK_TEXT: LocalizedText = ("back", "返回");

/// Keycap labels, and a description of the action that they perform.
type Hint = (Vec<String>, LocalizedText);

fn split_keycaps(names: &str) -> Vec<String> {
    names.split(' ').map(String::from).collect()
}

fn build_hints(screen: &Screen, mode: Mode, panel_keys: Option<&[KeyName]>) -> Vec<Hint> {
    let language = screen.language;
    let get_keycaps = |control| -> Vec<String> {
        let keys = screen.settings.bindings.iter_keys(control).filter(|&key| {
            control == Control::CycleOverlay || !panel_keys.unwrap_or_default().contains(&key)
        });
        keys.map(|key| Text::Key(key).to_string(language)).collect()
    };
    let get_pause_keycaps = || [get_keycaps(Control::Pause), split_keycaps("Esc")].concat();
    let mut hints = match (screen.input_device, screen.get_phase()) {
        _ if matches!(screen.page, Page::KeyBindings(Some(_))) => {
            return vec![(split_keycaps("Esc"), ("cancel", "取消"))];
        }
        (InputDevice::Pointer, Some(phase)) if phase.is_live() => {
            let to_keycaps = |text| vec![language.select_text(text).to_owned()];
            vec![
                (to_keycaps(PRESS_SKY_TEXT), JUMP_TEXT),
                (to_keycaps(("Hold the ground, or right-click", "按住地面或右键")), DUCK_TEXT),
            ]
        }
        (InputDevice::Pointer, Some(phase)) if phase.get_crash_time().is_some() => {
            return vec![(vec![language.select_text(PRESS_SKY_TEXT).to_owned()], RESTART_TEXT)];
        }
        (InputDevice::Gamepad, Some(phase)) if phase.is_live() => {
            vec![
                (split_keycaps("A ↑"), JUMP_TEXT),
                (split_keycaps("B ↓"), DUCK_TEXT),
                (split_keycaps("Start"), PAUSE_TEXT),
            ]
        }
        (InputDevice::Gamepad, _) => {
            return vec![
                (split_keycaps("↑ ↓ ← →"), CHOOSE_TEXT),
                (split_keycaps("A"), CONFIRM_TEXT),
                (split_keycaps("B"), BACK_TEXT),
            ];
        }
        (_, Some(RoundPhase::Running | RoundPhase::Countdown { .. })) => {
            vec![
                (get_keycaps(Control::Jump), JUMP_TEXT),
                (get_keycaps(Control::Duck), DUCK_TEXT),
                (get_pause_keycaps(), PAUSE_TEXT),
            ]
        }
        (_, Some(RoundPhase::Paused)) => {
            vec![
                (split_keycaps("← →"), CHOOSE_TEXT),
                (split_keycaps("Enter"), CONFIRM_TEXT),
                (split_keycaps("Esc"), RESUME_TEXT),
            ]
        }
        (_, Some(RoundPhase::Crashed { .. } | RoundPhase::Over { .. })) => {
            // A jump key that also operates the buttons keeps its menu action, so it is omitted.
            let jump_keys = screen.settings.bindings.iter_keys(Control::Jump).filter(|key| {
                !matches!(
                    key.to_menu_action(),
                    Some(MenuAction::Activate | MenuAction::Left | MenuAction::Right)
                )
            });
            let jump_keys = jump_keys.map(|key| Text::Key(key).to_string(language)).collect();
            vec![
                (jump_keys, RESTART_TEXT),
                (split_keycaps("R"), REWIND_TEXT),
                (split_keycaps("← →"), CHOOSE_TEXT),
                (split_keycaps("Enter"), CONFIRM_TEXT),
                (split_keycaps("Esc"), BACK_TEXT),
            ]
        }
        (_, None) => vec![
            (split_keycaps("↑ ↓ ← →"), CHOOSE_TEXT),
            (split_keycaps("Enter"), CONFIRM_TEXT),
            (split_keycaps("Esc"), BACK_TEXT),
        ],
    };
    if screen.input_device == InputDevice::Keyboard
        || !screen.get_phase().is_some_and(RoundPhase::is_live)
    {
        hints.extend([
            (get_keycaps(Control::Mute), ("mute", "静音")),
            (get_keycaps(Control::FullScreen), ("full screen", "全屏")),
            (get_keycaps(Control::CycleOverlay), ("threads", "线程")),
        ]);
    }
    hints.retain(|(keycaps, text)| {
        !(keycaps.is_empty() || (mode == Mode::Classic && *text == DUCK_TEXT))
    });
    if mode == Mode::Classic && hints.first().is_some_and(|hint| hint.1 == JUMP_TEXT) {
        hints[0].1 = ("jump", "跳跃");
    }
    hints
}

fn measure_hint_width((keycaps, text): &Hint, language: Language) -> i32 {
    let keycaps_width: i32 =
        keycaps.iter().map(|keycap| font::measure_width(keycap) + KEYCAP_MARGIN).sum();
    keycaps_width + font::measure_width(language.select_text(*text)) + 12
}

/// Draws the hints for the current page and phase.
///
/// `panel_keys` is `Some` while the full overlay panel is open, and lists the keys that it
/// captures. `running_tick` is the latest tick while the round is running, and drives the fade-out.
pub(super) fn draw_hints(
    painter: &mut Painter,
    screen: &Screen,
    mode: Mode,
    panel_keys: Option<&[KeyName]>,
    running_tick: Option<TickContext>,
) {
    // The hints do not fade while the panel is open, since only they name the key that closes it.
    let fade_tick = running_tick.filter(|_| panel_keys.is_none());
    let fade_weight =
        fade_tick.map_or(0, |tick| tick.get_elapsed_ms().saturating_sub(FADE_START_MS)) * 256
            / FADE_DURATION_MS;
    if fade_weight >= 256 {
        return;
    }
    let ground_color = painter.canvas.get_pixel(Point { x: 0, y: HEIGHT - 1 });
    let [keycap_color, label_color, text_color] = [DARK_SAND, DARK_PLUM, SAND]
        .map(|color| mix_colors(color, ground_color, fade_weight as u32));
    let (mut hints, language) = (build_hints(screen, mode, panel_keys), screen.language);
    let measure_width = |hint: &Hint| measure_hint_width(hint, language);
    let mut total_width: i32 = hints.iter().map(measure_width).sum();
    // Long key names can overflow the line. The last hints have the lowest priority.
    while total_width > WIDTH
        && let Some(hint) = hints.pop()
    {
        total_width -= measure_width(&hint);
    }
    let mut area = Rect::new((WIDTH - total_width) / 2 + 4, 280, 0, 18);
    for (keycaps, text) in hints {
        for keycap in keycaps {
            area = Rect {
                x: area.get_right(),
                w: font::measure_width(&keycap) + KEYCAP_MARGIN,
                ..area
            };
            painter
                .canvas
                .fill_rounded_rect(Rect { x: area.x + 1, w: area.w - 2, ..area }, keycap_color);
            painter.canvas.draw_label(&keycap, area, Style::align_center(label_color));
        }
        let text = language.select_text(text);
        area = Rect { x: area.get_right() + 4, w: font::measure_width(text) + 8, ..area };
        painter.canvas.draw_label(text, area, Style::align_left(text_color));
    }
}
