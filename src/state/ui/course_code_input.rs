//! Editing of the course code.

use rules::Cue;

use super::{Ui, UiEffect};
use crate::model::{Command, CourseCodeInput, Page};

impl Ui {
    /// Applies `command`, which must be `SetCodeMode`, `AppendDigit` or `EraseDigit`. A digit that
    /// would overflow the seed is ignored.
    pub(super) fn edit_course_code(
        &mut self,
        CourseCodeInput { mode, seed }: CourseCodeInput,
        command: Command,
    ) {
        let append_digit = |digit| seed.unwrap_or(0).checked_mul(10)?.checked_add(u64::from(digit));
        self.page = Page::CodeInput(match command {
            Command::SetCodeMode(mode) => CourseCodeInput { mode, seed },
            Command::AppendDigit(digit) => {
                CourseCodeInput { mode, seed: append_digit(digit).or(seed) }
            }
            _ => {
                CourseCodeInput { mode, seed: seed.map(|seed| seed / 10).filter(|&seed| seed > 0) }
            }
        });
        self.effects.push(UiEffect::PlayCue(Cue::Click));
    }
}
