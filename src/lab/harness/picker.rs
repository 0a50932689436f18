//! Turns presses of the threads' buttons into choices. If a step has several results, such as a
//! load that may be stale, one press selects the thread and the next one picks the result.

use model_checker::{Choice, ChoiceOption};

/// The options of the selected thread, while the user picks one.
#[derive(Default)]
pub(super) struct Picker {
    options: Vec<ChoiceOption>,
}

impl Picker {
    /// Handles a press of the button at `index`, out of `button_count`. `list_options` returns the
    /// next steps of that button's thread. Returns the choice once it is complete.
    pub(super) fn press_button(
        &mut self,
        index: usize,
        button_count: usize,
        list_options: impl FnOnce() -> Vec<ChoiceOption>,
    ) -> Option<Choice> {
        let picked_index = if self.options.is_empty() {
            self.options = list_options();
            (self.options.len() == 1).then_some(0)?
        } else if self.options.len() > button_count && index + 1 == button_count {
            // With too few buttons, the last one shows further options.
            self.options.rotate_left(index);
            return None;
        } else {
            index
        };
        let choice = self.options.get(picked_index)?.choice;
        self.options.clear();
        Some(choice)
    }

    /// Deselects the thread. Returns whether one was selected.
    pub(super) fn cancel_selection(&mut self) -> bool {
        !std::mem::take(&mut self.options).is_empty()
    }

    /// Returns what each button picks, or nothing if no thread is selected.
    pub(super) fn list_labels(&self, button_count: usize) -> Vec<String> {
        let mut labels: Vec<_> = self.options.iter().map(|option| option.detail.clone()).collect();
        if labels.len() > button_count {
            labels.splice(button_count - 1.., ["...".into()]);
        }
        labels
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn last_button_reaches_options_that_have_no_button() {
        let create_option = |alternative: u32| ChoiceOption {
            choice: Choice { thread: 1, alternative },
            detail: alternative.to_string(),
        };
        let mut picker = Picker::default();
        assert_eq!(picker.press_button(0, 3, || (0..5).map(create_option).collect()), None);
        assert_eq!(picker.list_labels(3), ["0", "1", "..."]);
        assert_eq!(picker.press_button(2, 3, Vec::new), None);
        assert_eq!(picker.list_labels(3), ["2", "3", "..."]);
        assert_eq!(picker.press_button(1, 3, Vec::new), Some(create_option(3).choice));
        assert!(picker.list_labels(3).is_empty());
    }
}
