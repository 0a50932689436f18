//! Journey's in-game banners: a tutorial for each move when it is first needed, and an introduction
//! to each biome.

use rules::{
    BIOME_TICKS, Biome, Mode, PatternElement, Rect, Rgb, TUTORIAL_ELEMENTS, TickContext, WIDTH,
};

use super::Text;
use super::colors::{DARK_PLUM, RED, TEAL};
use super::font::{self, Style};
use super::widgets::Painter;
use crate::model::{Control, InputDevice, Language, LocalizedText, Screen};

/// A run of this duration has required every move twice. Once the leaderboard has one, the tutorial
/// is disabled.
const TUTORIAL_COMPLETION_MS: u64 = 30_000;
const BIOME_BANNER_TICKS: u64 = 220;

/// Draws the tutorial banner or biome banner that is due at `tick_context`, if any.
pub(super) fn draw_tutorial(painter: &mut Painter, screen: &Screen, tick_context: TickContext) {
    let runs = screen
        .leaderboard
        .get_leaderboard()
        .map_or(&[][..], |leaderboard| leaderboard.get_top_runs(Mode::Journey));
    let is_completed = runs
        .iter()
        .any(|run| run.duration.is_some_and(|duration| duration.ms >= TUTORIAL_COMPLETION_MS));
    let due_lesson = TUTORIAL_ELEMENTS
        .iter()
        .find(|(tick, _)| (tick - 165..tick + 25).contains(&tick_context.tick));
    if let Some(&(_, element)) = due_lesson.filter(|_| !is_completed) {
        draw_banner(painter, &format_tutorial_hint(element, screen), RED, "");
    } else if tick_context.tick % BIOME_TICKS < BIOME_BANNER_TICKS {
        let [name, description] =
            describe_biome(tick_context.get_biome()).map(|text| screen.language.select_text(text));
        draw_banner(painter, name, TEAL, description);
    }
}

fn draw_banner(painter: &mut Painter, heading: &str, color: Rgb, detail: &str) {
    let width =
        (2 * font::measure_width(heading)).max(font::measure_width(detail)).min(WIDTH - 40) + 32;
    let card = Rect::new((WIDTH - width) / 2, 30, width, if detail.is_empty() { 46 } else { 64 });
    painter.draw_card(card);
    painter.canvas.draw_label(
        heading,
        Rect { y: card.y + 5, h: 32, ..card },
        Style::align_center(color).with_scale(2),
    );
    painter.canvas.draw_label(
        detail,
        Rect { y: card.y + 38, h: 18, ..card },
        Style::align_center(DARK_PLUM),
    );
}

/// Returns the name of `biome` and a description of its mechanic.
pub(super) fn describe_biome(biome: Biome) -> [LocalizedText; 2] {
    match biome {
        Biome::Desert => [("The Desert", "沙漠"), ("Birds come from afar.", "翼龙会从远处飞来。")],
        Biome::Forest => [
            ("The Forest", "森林"),
            ("Wasps overhead: hop, and hop again.", "头顶有黄蜂，只能连续小跳。"),
        ],
        Biome::Glacier => [
            ("The Glacier", "冰川"),
            ("Ice is fast. Stay down in the tunnels.", "冰面更快，隧道里不要起身。"),
        ],
        Biome::Volcano => {
            [("The Volcano", "火山"), ("Hot air makes full jumps float.", "热气会托住高跳。")]
        }
        Biome::Crystals => [
            ("The Crystal Valley", "水晶谷"),
            ("Pink buds shoot up as you come.", "粉色晶芽会突然长高。"),
        ],
    }
}

fn format_tutorial_hint(element: PatternElement, screen: &Screen) -> String {
    let language = screen.language;
    let get_input_name =
        |control, button: &str, pointer_target: LocalizedText| match screen.input_device {
            InputDevice::Keyboard => screen
                .settings
                .bindings
                .iter_keys(control)
                .next()
                .map_or("?".into(), |key| Text::Key(key).to_string(language)),
            InputDevice::Gamepad => button.to_owned(),
            InputDevice::Pointer => language.select_text(pointer_target).to_owned(),
        };
    let jump = get_input_name(Control::Jump, "A", ("the sky", "天空"));
    let duck = get_input_name(Control::Duck, "B", ("the ground", "地面"));
    let (english, chinese) = match element {
        PatternElement::Spire => {
            (format!("Hold {jump} to jump higher"), format!("按住 {jump} 跳得更高"))
        }
        PatternElement::Wall => (format!("Hold {duck} to duck"), format!("按住 {duck} 下蹲")),
        PatternElement::Gate => {
            (format!("Wasps above: only tap {jump}"), format!("头顶有黄蜂：只能轻点 {jump}"))
        }
        PatternElement::Eggs => {
            (format!("Hold {jump} for eggs. Miss none!"), format!("按住 {jump} 吃蛋，连着吃分更高"))
        }
        PatternElement::Drop => {
            (format!("Jump, then hold {duck} to dive"), format!("跳过去，再按住 {duck} 俯冲"))
        }
        _ => (format!("Tap {jump} to hop"), format!("轻点 {jump} 小跳")),
    };
    if language == Language::English { english } else { chinese }
}
