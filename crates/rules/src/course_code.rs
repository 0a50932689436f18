//! Course identifiers, and how a round's course was selected.

use std::fmt;
use std::str::FromStr;

use super::Mode;

/// A shareable course identifier. Its text form is the mode's letter and the seed, as in `J482913`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CourseCode {
    /// Selects the course generator and the speeds.
    pub mode: Mode,
    /// The seed of the course generator's RNG.
    pub seed: u64,
}

impl fmt::Display for CourseCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.mode.get_letter(), self.seed)
    }
}

impl FromStr for CourseCode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut characters = text.chars();
        let mode = characters.next().and_then(Mode::from_letter);
        let code =
            mode.zip(characters.as_str().parse().ok()).map(|(mode, seed)| Self { mode, seed });
        code.ok_or("expected a mode letter and a seed, such as J482913")
    }
}

/// The course that the player requests for a new round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CourseRequest {
    /// A course with a random seed.
    #[default]
    Random,
    /// The daily course of the current local date.
    Today,
    /// The daily course with this seed, regardless of the current date.
    Daily(u64),
    /// The course with this seed.
    Seed(u64),
}

/// How a round's seed was selected. The leaderboard shows it, because a course that is not random
/// may have been practiced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CourseOrigin {
    /// The game generated the seed.
    Random,
    /// The player supplied the seed.
    Chosen,
    /// The seed is a date, such as 20271019.
    Daily,
}

impl CourseOrigin {
    /// Every origin, in declaration order.
    pub const ALL: [Self; 3] = [Self::Random, Self::Chosen, Self::Daily];

    /// Returns the name used in the score file and in JSON output.
    pub fn get_name(self) -> &'static str {
        match self {
            Self::Random => "dealt",
            Self::Chosen => "chosen",
            Self::Daily => "daily",
        }
    }
}
