//! Runs the same programs under this model checker, loom and shuttle, and prints a Markdown table.
//!
//! `cargo bench-checkers [FILTER]` runs those whose name contains `FILTER`. Each run has a process
//! of its own, and a time is the median of the runs that fit in a few seconds.

#![allow(clippy::duplicate_mod, reason = "the programs are compiled once for each checker")]

use std::process::{Command, Stdio};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use model_checker::Verdict;

/// A name, the right verdict, and a `main` function.
type Program = (&'static str, &'static str, fn());

#[path = "."]
mod ours {
    use model_checker::facade::std::{sync, thread};
    pub(crate) mod programs;
}

#[path = "."]
mod with_loom {
    use loom::{sync, thread};
    pub(crate) mod programs;
}

#[path = "."]
mod with_shuttle {
    use shuttle::{sync, thread};
    pub(crate) mod programs;
}

const TIMEOUT: Duration = Duration::from_secs(10);
const REPETITION_TIME: Duration = Duration::from_secs(3);
const MAX_RUN_COUNT: usize = 7;

/// The calls to the program. A replay or a probe counts too.
static EXECUTION_COUNT: AtomicU64 = AtomicU64::new(0);

struct Measurement {
    verdict: String,
    execution_count: u64,
    seconds: f64,
}

fn exit_with_result(verdict: &str, duration: Duration) -> ! {
    println!("\n{verdict} {} {}", EXECUTION_COUNT.load(Relaxed), duration.as_secs_f64());
    std::process::exit(0)
}

/// Checks the program at `index` in this process, and prints the result.
fn run_checker(checker: &str, index: usize) -> ! {
    let count_calls = |(_, _, main): Program| {
        move || {
            EXECUTION_COUNT.fetch_add(1, Relaxed);
            main();
        }
    };
    std::thread::spawn(|| {
        std::thread::sleep(TIMEOUT);
        exit_with_result("timeout", TIMEOUT)
    });
    let start_time = Instant::now();
    if checker == "ours" {
        let report = model_checker::check(
            Rc::new(count_calls(ours::programs::PROGRAMS[index])),
            model_checker::Budget::Time(Duration::MAX),
        );
        exit_with_result(
            if matches!(report.verdict, Verdict::Pass(_)) { "pass" } else { "fail" },
            report.duration,
        );
    }
    // The peers report a failure by panicking, and loom refuses a sixth thread in the same way.
    std::panic::set_hook(Box::new(move |info| {
        let is_refusal =
            info.to_string().contains("max_threads") || info.to_string().contains("self.max()");
        exit_with_result(if is_refusal { "refused" } else { "fail" }, start_time.elapsed())
    }));
    match checker {
        "loom" => {
            loom::model::Builder::new().check(count_calls(with_loom::programs::PROGRAMS[index]))
        }
        _ => shuttle::check_dfs(count_calls(with_shuttle::programs::PROGRAMS[index]), None),
    }
    exit_with_result("pass", start_time.elapsed())
}

fn measure_checker(checker: &str, index: usize) -> Measurement {
    let run_child = || {
        let mut child = Command::new(std::env::current_exe().unwrap());
        let output = child
            .args([checker, &index.to_string()])
            .env("RUST_BACKTRACE", "0")
            .stderr(Stdio::null())
            .output()
            .unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        let fields: Vec<_> =
            stdout.lines().last().expect("the child prints its result").split(' ').collect();
        Measurement {
            verdict: fields[0].into(),
            execution_count: fields[1].parse().unwrap(),
            seconds: fields[2].parse().unwrap(),
        }
    };
    let (start_time, mut runs) = (Instant::now(), vec![run_child()]);
    while runs.len() < MAX_RUN_COUNT && start_time.elapsed() < REPETITION_TIME {
        runs.push(run_child());
    }
    runs.sort_by(|first, second| first.seconds.total_cmp(&second.seconds));
    runs.swap_remove(runs.len() / 2)
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [checker, index] = &arguments[..] {
        run_checker(checker, index.parse().unwrap());
    }
    println!(
        "| Program | Ours | loom | shuttle | Speedup | Executions a second, ÷ shuttle's |\n|---|--:|--:|--:|--:|--:|"
    );
    for (index, &(name, right_verdict, _)) in ours::programs::PROGRAMS.iter().enumerate() {
        if arguments.iter().any(|filter| !name.contains(filter)) {
            continue;
        }
        let measurements =
            ["ours", "loom", "shuttle"].map(|checker| measure_checker(checker, index));
        let cells =
            measurements.each_ref().map(|Measurement { verdict, execution_count, seconds }| {
                match verdict.as_str() {
                    "timeout" | "refused" => verdict.clone(),
                    _ if verdict != right_verdict => format!("**false {verdict}**"),
                    _ => format!("{:.2} ms ({execution_count})", 1e3 * seconds),
                }
            });
        let [ours, loom, shuttle] = &measurements;
        let peer_seconds = [loom, shuttle]
            .iter()
            .filter(|peer| peer.verdict == right_verdict)
            .map(|peer| peer.seconds)
            .reduce(f64::min);
        let speedup = match peer_seconds {
            Some(seconds) => format!("{:.0}", seconds / ours.seconds),
            None if shuttle.verdict == "timeout" => {
                format!("> {:.0}", shuttle.seconds / ours.seconds)
            }
            None => "–".into(),
        };
        // A short search measures mostly its start-up.
        let [own_rate, shuttle_rate] =
            [ours, shuttle].map(|run| run.execution_count as f64 / run.seconds);
        let rate_ratio = if ours.execution_count.min(shuttle.execution_count) < 1_000 {
            "–".into()
        } else {
            format!("{:.1}", own_rate / shuttle_rate)
        };
        println!("| {name} | {} | {speedup} | {rate_ratio} |", cells.join(" | "));
    }
}
