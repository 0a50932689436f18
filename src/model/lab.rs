//! Lab metadata. The labs themselves are in `src/lab/`.

/// The English text, then the Chinese text.
pub(crate) type LocalizedText = (&'static str, &'static str);

/// The static description of a lab.
#[derive(Debug, PartialEq, Eq)]
pub struct LabInfo {
    /// The identifier on the command line and in `solved-labs.txt`.
    pub name: &'static str,
    /// A one-line description for the lab list, in English and Chinese.
    pub description: LocalizedText,
    /// The task displayed in the open lab, in English and Chinese.
    pub goal: LocalizedText,
    /// The names of the functions to display, one per column. In a stepped lab, they are also the
    /// thread names.
    pub columns: &'static [&'static str],
    /// The variants. The fixed variant is last.
    pub variants: &'static [LabVariant],
}

/// One implementation of a lab, either broken or fixed.
#[derive(Debug, PartialEq, Eq)]
pub struct LabVariant {
    /// The module in the lab's source file that contains this variant.
    pub module_name: &'static str,
    pub label: LocalizedText,
}

/// How a lab's threads are scheduled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabKind {
    /// The player or the model checker selects the thread for each step.
    Stepped,
    /// The OS schedules the threads, since the lab depends on real time or hardware.
    FreeRunning,
    /// Like `Stepped`, for a user's own program in a child process.
    Program,
}

/// The number of thread buttons on a [`LabKind::Program`] page: `main` and six more.
pub(crate) const PROGRAM_THREAD_COUNT: usize = 7;

/// Returns the key of the button at `index`, which is also the number of a program's thread there.
pub(crate) fn get_step_number(index: usize) -> usize {
    (index + 1) % PROGRAM_THREAD_COUNT
}

/// Identifies one variant of one lab.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LabPage {
    /// The metadata that all variants share.
    pub lab: &'static LabInfo,
    /// Determines which [`LabAction`]s apply.
    pub kind: LabKind,
    /// An index into `lab.variants`.
    pub variant_index: usize,
}

impl LabPage {
    /// Returns the variant's label. Panics if `variant_index` is out of range.
    pub fn get_label(self) -> LocalizedText {
        self.lab.variants[self.variant_index].label
    }

    /// Returns the English title of the lab's registry, such as `lab torn, broken`.
    pub fn format_title(self) -> String {
        format!("lab {}, {}", self.lab.name, self.get_label().0.to_lowercase())
    }

    /// Returns the page for the same lab's fixed variant.
    pub fn with_fixed_variant(self) -> Self {
        Self { variant_index: self.lab.variants.len() - 1, ..self }
    }

    /// Whether this is the fixed variant rather than a broken one.
    pub fn is_fixed(self) -> bool {
        self == self.with_fixed_variant()
    }

    /// Returns the page for the next variant, wrapping from the fixed one to the first.
    pub fn with_next_variant(self) -> Self {
        Self { variant_index: (self.variant_index + 1) % self.lab.variants.len(), ..self }
    }
}

/// An operation on the open lab. A free-running lab ignores all but `Restart` and `ToggleAutoRun`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabAction {
    /// Runs one step of the thread with this 0-based column index. If that step has several
    /// results, the next `Step` is the index of the one to take.
    Step(usize),
    /// Replays every step except the last.
    Undo,
    /// Returns the lab to its initial state.
    Restart,
    /// Explores the schedules and plays back the shortest one that fails.
    ShowFailure,
    /// Starts exploring every schedule.
    ExploreAll,
    /// Starts or stops automatic execution.
    ToggleAutoRun,
}
