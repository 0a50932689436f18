//! The advice after a crash, as one line of text.

use rules::{Advice, Change, Mode, Move};

use crate::model::{Language, LocalizedText, RoundSnapshot, Screen};

const NO_ADVICE_TEXT: LocalizedText =
    ("No way past was found. Rewind and try again", "没找到过去的办法，回退再试");

/// Returns the advice for the crash that ended `round`, or `None` until its review has arrived.
pub(super) fn format_advice(screen: &Screen, round: RoundSnapshot) -> Option<String> {
    let language = screen.language;
    let Some(rescue) = &screen.replay.as_ref()?.rescue else {
        return Some(language.select_text(NO_ADVICE_TEXT).to_owned());
    };
    let Advice { change, subject, .. } = rescue.advice;
    let is_jump = matches!(subject, Move::Hop | Move::Jump);
    let verb = language.select_text(match subject {
        Move::Hop | Move::Jump => ("Jump", "起跳"),
        Move::Duck => ("Duck", "下蹲"),
        Move::Dive => ("Dive down", "俯冲"),
    });
    let new_move = language.select_text(match subject {
        Move::Hop if round.spec.mode == Mode::Classic => ("Jump here", "在这里起跳"),
        Move::Hop => ("Tap jump here", "在这里轻点跳跃"),
        Move::Jump => ("Hold jump here", "在这里按住跳跃"),
        Move::Duck => ("Duck here", "在这里下蹲"),
        Move::Dive => ("Duck here, in the air", "在这里按下蹲俯冲"),
    });
    let pair = |english: &str, chinese: &str| (english.to_owned(), chinese.to_owned());
    let append =
        |english, chinese| (format!("{new_move}{english}"), format!("{new_move}{chinese}"));
    let (english, chinese) = match change {
        Change::Shift(tick_count) => {
            // In real time, which is longer in slow mode.
            let ms = (round.tick_period * tick_count.unsigned_abs() as u32).as_millis();
            let (english, chinese) =
                if tick_count < 0 { ("earlier", "早") } else { ("later", "晚") };
            (format!("{verb} {ms} ms {english}"), format!("{chinese} {ms} 毫秒{verb}"))
        }
        Change::HoldLonger if is_jump => pair("Hold the jump longer", "跳跃键按久一点"),
        Change::HoldLonger => pair("Stay down longer", "蹲久一点"),
        Change::ReleaseSooner if is_jump => pair("Let go of jump sooner", "早点松开跳跃键"),
        Change::ReleaseSooner => pair("Let go of duck sooner", "早点松开下蹲键"),
        Change::Omit if is_jump => pair("Do not jump here", "这里不要跳"),
        Change::Omit => pair("Do not duck here", "这里不要下蹲"),
        Change::Add => append("", ""),
        Change::Replace => append(" instead", "才对"),
        Change::SwapKey if is_jump => append(", and do not duck", "，不要下蹲"),
        Change::SwapKey => append(", and do not jump", "，不要跳"),
        Change::ReplaceSeveral => append(", just once", "，只按一次"),
        Change::StartSequence => pair("Follow the green line from here", "从这里沿着绿线走"),
    };
    Some(if language == Language::English { english } else { chinese })
}
