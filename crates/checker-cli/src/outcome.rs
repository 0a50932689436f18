//! The result of a check, as text and as JSON.

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// A program controls its panic messages, so longer text is cut off.
const MAX_TEXT_CHARS: usize = 30_000;

/// What a check concluded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The search finished, and no execution failed.
    Pass,
    /// An execution failed.
    Fail,
    /// No execution failed, but the search did not finish.
    #[default]
    Incomplete,
    /// The program does not compile.
    CompileError,
    /// A student has handed in no file for the exercise.
    Missing,
}

/// A verdict, with its evidence. It is also the runner's response.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Outcome {
    /// The conclusion.
    pub verdict: Verdict,
    /// The kind of failure, or of the limit that stopped the search.
    pub failure: Option<String>,
    /// How many executions the search ran. `None` if no search reported them.
    pub executions: Option<u64>,
    /// The time that they took.
    pub seconds: Option<f64>,
    /// The failing schedule, in the form that `--schedule` takes.
    pub schedule: Option<String>,
    /// The index of the test case that did not pass.
    pub case: usize,
    /// That case in words.
    description: String,
    /// The failing schedule as a table of source lines.
    steps: String,
    /// What went wrong, or the compiler's diagnostics.
    message: String,
    error: Option<String>,
}

/// Replaces each control character, other than a line feed, with its escape sequence.
pub(crate) fn escape_controls(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars().take(MAX_TEXT_CHARS) {
        match character {
            '\t' => escaped.push(' '),
            _ if character.is_control() && character != '\n' => {
                escaped.extend(character.escape_default())
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

impl Outcome {
    pub(crate) fn new(verdict: Verdict, failure: Option<&str>, message: &str) -> Self {
        Self {
            verdict,
            failure: failure.map(String::from),
            message: message.into(),
            ..Self::default()
        }
    }

    pub(crate) fn parse_response(response: &str) -> Result<Self> {
        match serde_json::from_str(response)? {
            Self { error: Some(error), .. } => bail!("--schedule: {error}"),
            outcome => Ok(outcome),
        }
    }

    /// Returns the test case, the steps and the message, without control characters.
    pub fn format_report(&self) -> String {
        let parts = [&self.description, &self.steps, &self.message]
            .map(|part| escape_controls(part.trim_end()));
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
    }

    /// Returns the test case and the start of the message, as one line.
    pub(crate) fn format_detail(&self) -> String {
        let line_count = if self.verdict == Verdict::CompileError { 2 } else { 3 };
        let words = self.message.lines().take(line_count).flat_map(str::split_whitespace);
        let text = self.description.split_whitespace().chain(words).collect::<Vec<_>>().join(" ");
        text.chars().take(400).collect()
    }

    /// Returns the fields of `--json`.
    pub fn to_json(&self) -> Value {
        let Self { verdict, failure, executions, seconds, schedule, .. } = self;
        json!({"verdict": verdict, "failure": failure, "executions": executions, "seconds": seconds, "schedule": schedule, "report": self.format_report()})
    }

    /// Prints the report under a heading that names `subject`. A compile error goes to stderr.
    pub fn print_text(&self, subject: &str) {
        let heading = match self.verdict {
            Verdict::Pass => "PASS",
            Verdict::Fail => "FAIL",
            Verdict::Incomplete => "INCOMPLETE",
            Verdict::CompileError | Verdict::Missing => {
                return eprintln!("{}", self.format_report());
            }
        };
        let summary = match (self.verdict, &self.failure, self.executions.zip(self.seconds)) {
            (Verdict::Fail, Some(failure), _) => format!(": {failure}"),
            (_, _, Some((1, _))) => ": no failure in 1 execution".into(),
            (_, _, Some((count, seconds))) => {
                format!(": no failure in {count} executions ({seconds:.3} s)")
            }
            _ => String::new(),
        };
        crate::print_line(
            format!("{heading} {}{summary}\n{}", escape_controls(subject), self.format_report())
                .trim_end(),
        );
    }
}
