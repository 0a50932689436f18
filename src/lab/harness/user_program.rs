//! A user's own program, which `cargo exercise --step` or `cargo model-check --step` has compiled.
//!
//! Each request runs it in a new child process, so it can crash without ending the game. The
//! protocol is that of `crates/checker-cli/runner`.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use model_checker::{ProgramView, Schedule};
use serde::Deserialize;
use serde_json::{Value, json};

use super::LabInfo;
use crate::model::{LabKind, LabPage, LabVariant, PROGRAM_THREAD_COUNT};

const REQUEST_TIMEOUT_SECONDS: u32 = 10;

/// A compiled program, as the JSON file that `dino-run step` takes describes it.
#[derive(Deserialize)]
pub struct UserProgram {
    title: String,
    executable: PathBuf,
    /// The index of the test case to run.
    case: usize,
    /// In the text form of a [`Schedule`]. `None` if no failure was found.
    failing_schedule: Option<String>,
    /// The directory of the user's file, as the executable's source locations name it.
    pub(super) source_directory: PathBuf,
    /// The text of that file.
    pub(super) source: String,
}

impl UserProgram {
    /// Creates its page. A page is `Copy`, so this leaks the title. Call it once.
    pub fn create_page(&self) -> LabPage {
        let info = LabInfo {
            name: self.title.clone().leak(),
            description: ("Your own program.", "你自己的程序。"),
            goal: (
                "Press a thread's number to run its next step.",
                "按线程的编号，执行它的下一步。",
            ),
            columns: &[""; PROGRAM_THREAD_COUNT],
            variants: &[LabVariant { module_name: "", label: ("PROGRAM", "程序") }],
        };
        LabPage { lab: Box::leak(Box::new(info)), kind: LabKind::Program, variant_index: 0 }
    }

    /// Returns the failing schedule, or an empty one if there is none.
    pub(super) fn parse_failing_schedule(&self) -> Result<Schedule> {
        self.failing_schedule.as_deref().unwrap_or_default().parse().map_err(anyhow::Error::msg)
    }

    /// Returns the state after `schedule`. Fails if there are more threads than buttons.
    pub(super) fn inspect_schedule(&self, schedule: &Schedule) -> Result<ProgramView> {
        let mut response =
            self.send_request(json!({"schedule": schedule.to_string(), "inspect": true}))?;
        let Some(view) = response.get_mut("view") else {
            bail!("{}", response["error"].as_str().or(response["message"].as_str()).unwrap_or("?"))
        };
        let view: ProgramView = serde_json::from_value(view.take())?;
        if view.threads.len() > PROGRAM_THREAD_COUNT {
            bail!(
                "the program has {} threads, expected at most {PROGRAM_THREAD_COUNT} with `main`",
                view.threads.len()
            );
        }
        Ok(view)
    }

    /// Searches every schedule. Returns the verdict and the number of executions.
    pub(super) fn search_schedules(&self) -> Result<(String, u64)> {
        let response = self.send_request(json!({}))?;
        let verdict = response["verdict"].as_str().context("the search gave no verdict")?;
        Ok((verdict.into(), response["executions"].as_u64().unwrap_or_default()))
    }

    fn send_request(&self, mut request: Value) -> Result<Value> {
        let directory = tempfile::tempdir()?;
        let response_path = directory.path().join("response.json");
        request["response_path"] = json!(response_path);
        (request["case"], request["timeout_seconds"]) =
            (self.case.into(), REQUEST_TIMEOUT_SECONDS.into());
        let mut command = Command::new(&self.executable);
        command
            .current_dir(&directory)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut child = command.spawn().context("cannot start the program")?;
        child.stdin.take().expect("stdin is piped").write_all(request.to_string().as_bytes())?;
        child.wait()?;
        let response = std::fs::read(response_path).ok().context("the program crashed")?;
        Ok(serde_json::from_slice(&response)?)
    }
}
