//! The exercises: each starter fails, each right answer passes, and each wrong one fails with the
//! expected message.

use std::fs;
use std::path::PathBuf;

use checker_cli::{Exercise, SourceFile, Verdict, get_workspace_directory};

use crate::{COMPILER, assert_runs_natively, list_files};

fn read_source(path: &str) -> SourceFile {
    SourceFile::read(&get_workspace_directory().join(path)).unwrap()
}

/// Asserts that `solution` passes, both in the checker and on the real libraries.
fn assert_right(exercise: &Exercise, solution: &SourceFile) {
    let outcome = exercise.check_solution(&COMPILER, solution).unwrap();
    assert_eq!(outcome.verdict, Verdict::Pass, "{:?}\n{}", solution.path, outcome.format_report());
    let suffix = "fn main() { CASES.iter().for_each(|(_, case)| case()) }";
    assert_runs_natively(&exercise.list_sources(solution, suffix)).unwrap();
}

fn assert_wrong(exercise: &Exercise, solution: &SourceFile, expected_text: &str) {
    let outcome = exercise.check_solution(&COMPILER, solution).unwrap();
    let (verdict, text) = (outcome.verdict, outcome.format_report());
    assert!(
        verdict == Verdict::Fail && text.contains(expected_text),
        "{}\n{verdict:?}, expected {expected_text:?} in: {text}",
        solution.text
    );
}

/// Checks the starter of `name`, its answer, its files in `tests/submissions`, and each of
/// `mutations`: text in the answer, its replacement, and part of the expected report.
fn assert_exercise_grading(name: &str, mutations: &[(&str, &str, &str)]) {
    let (exercise, answer) =
        (Exercise::find(name).unwrap(), read_source(&format!("exercises/answers/{name}.rs")));
    assert_wrong(&exercise, &read_source(&format!("exercises/{name}.rs")), "");
    assert_right(&exercise, &answer);
    for &(original, replacement, expected_text) in mutations {
        assert!(
            answer.text.contains(original),
            "the answer to {name} does not contain {original:?}"
        );
        assert_wrong(
            &exercise,
            &SourceFile { path: None, text: answer.text.replace(original, replacement) },
            expected_text,
        );
    }
    let is_right =
        |path: &PathBuf| path.file_name().unwrap().to_str().unwrap().starts_with("right-");
    let (right_paths, wrong_paths): (Vec<_>, Vec<_>) =
        list_files(&format!("submissions/{name}")).into_iter().partition(is_right);
    assert!(
        !right_paths.is_empty() && wrong_paths.len() + mutations.len() >= 3,
        "{name} has too few answers"
    );
    right_paths.iter().for_each(|path| assert_right(&exercise, &SourceFile::read(path).unwrap()));
    wrong_paths
        .iter()
        .for_each(|path| assert_wrong(&exercise, &SourceFile::read(path).unwrap(), ""));
}

#[test]
fn every_exercise_has_test_and_is_listed_in_homework_doc() {
    let exercises = Exercise::list_all().unwrap();
    let starters = fs::read_dir(get_workspace_directory().join("exercises")).unwrap();
    assert_eq!(
        starters
            .filter(|entry| entry.as_ref().unwrap().path().extension() == Some("rs".as_ref()))
            .count(),
        exercises.len()
    );
    for Exercise { name, hints, .. } in exercises {
        assert_eq!(hints.len(), 3, "{name}");
        assert!(
            read_source("exercises/src/lib.rs").text.contains(&format!("/{name}.rs")),
            "{name}"
        );
        assert!(include_str!("exercises.rs").contains(&format!("{name:?},")), "{name}");
        assert!(
            read_source("docs/labs/homework.md").text.contains(&format!("[`{name}`]")),
            "{name}"
        );
    }
}

#[test]
fn spawn_exercise_passes_only_correct_solution() {
    let early_join =
        "let cacti = spawn(cacti).join();\n let birds = spawn(birds);\n cacti.unwrap()";
    let original =
        "let cacti = spawn(cacti);\n    let birds = spawn(birds);\n    cacti.join().unwrap()";
    assert_exercise_grading(
        "spawn",
        &[
            (original, early_join, "deadlock"),
            (" + birds.join().unwrap()", "", "expected 42, got 30"),
            (
                "spawn(birds)",
                "{ let count = birds(); spawn(move || count * 2) }",
                "expected 42, got 54",
            ),
        ],
    );
}

/// The answer holds the lock across all three lines. Reordering the lines is not a fix.
#[test]
fn mutex_exercise_passes_only_correct_solution() {
    let original = "let mut guard = score.lock();\n    let current = *guard;";
    assert_exercise_grading(
        "mutex",
        &[
            (
                original,
                "let current = *score.lock();\n let mut guard = score.lock();",
                "let current = *score.lock();",
            ),
            (
                "*guard = sum;\n    sum",
                "*guard = sum;\n drop(guard);\n *score.lock()",
                "no order of the calls",
            ),
            ("*guard = sum;", "*score.lock() = sum;", "deadlock"),
            ("score.lock()", "score.try_lock().unwrap()", "panicked"),
        ],
    );
}

#[test]
fn spend_exercise_passes_only_correct_solution() {
    let original =
        "let mut eggs = eggs.lock();\n    if *eggs < price {\n        return false;\n    }";
    assert_exercise_grading(
        "spend",
        &[
            (
                original,
                "if *eggs.lock() < price { return false; }\n let mut eggs = eggs.lock();",
                "overflow",
            ),
            (
                original,
                "if *eggs.lock() < price { return false; }\n let mut eggs = eggs.lock(); let price = price.min(*eggs);",
                "no order of the calls",
            ),
        ],
    );
}

#[test]
fn two_locks_exercise_passes_only_correct_solution() {
    let original = "let mut guards = [nests[0].lock(), nests[1].lock()];";
    assert_exercise_grading(
        "two-locks",
        &[
            (
                original,
                "let mut guards = [nests[1].lock(), nests[0].lock()]; guards.reverse();",
                "deadlock",
            ),
            (
                original,
                "*nests[from].lock() -= eggs; *nests[to].lock() += eggs; let mut guards = [Box::new(eggs), Box::new(eggs)];",
                "auditor's total",
            ),
            (
                original,
                "let mut guards = [nests[from].lock(), nests[to].lock()]; if from == 1 { guards.reverse() }",
                "deadlock",
            ),
        ],
    );
}

#[test]
fn rwlock_exercise_passes_only_correct_solution() {
    assert_exercise_grading(
        "rwlock",
        &[
            ("points <= *high_score.read()", "points <= *high_score.write()", "deadlock"),
            (
                "if points <= *high_score.read()",
                "let current = high_score.read();\n if points <= *current",
                "deadlock",
            ),
            ("points > *high_score;", "points >= *high_score;", "no order of the calls"),
            ("points > *high_score;", "points != *high_score;", "no order of the calls"),
            ("points <= *high_score.read()", "points < *high_score.read()", "deadlock"),
        ],
    );
}

#[test]
fn condvar_exercise_passes_only_correct_solution() {
    let original = "cues.lock().push_back(cue);\n    not_empty.notify_one();";
    assert_exercise_grading(
        "condvar",
        &[
            ("while cues.is_empty()", "if cues.is_empty()", "panicked"),
            (original, "not_empty.notify_one();\n cues.lock().push_back(cue);", "deadlock"),
            (
                "let mut cues = cues.lock();",
                "while cues.lock().is_empty() {}\n let mut cues = cues.lock();",
                "livelock",
            ),
            ("pop_front", "pop_back", "popped cues"),
        ],
    );
}

#[test]
fn counter_exercise_passes_only_correct_solution() {
    let original = "rounds.fetch_add(1, SeqCst) + 1";
    assert_exercise_grading(
        "counter",
        &[
            (
                original,
                "rounds.fetch_add(1, SeqCst);\n rounds.load(SeqCst)",
                "no order of the calls",
            ),
            (
                original,
                "rounds.fetch_max(rounds.load(SeqCst) + 1, SeqCst) + 1",
                "no order of the calls",
            ),
            (original, "rounds.swap(rounds.load(SeqCst) + 1, SeqCst) + 1", "no order of the calls"),
        ],
    );
}

#[test]
fn compare_exchange_exercise_passes_only_correct_solution() {
    let decrement_and_undo = "if lives.fetch_sub(1, SeqCst) > 0 { return true; } lives.fetch_add(1, SeqCst); let mut current = 0;";
    assert_exercise_grading(
        "compare-exchange",
        &[
            ("Err(actual) => current = actual", "Err(_) => return false", "no order of the calls"),
            (
                "Err(actual) => current = actual",
                "Err(actual) => return actual > 0 && lives.compare_exchange(actual, actual - 1, SeqCst, SeqCst).is_ok()",
                "no order of the calls",
            ),
            ("let mut current = lives.load(SeqCst);", decrement_and_undo, "the observer read"),
        ],
    );
}

#[test]
fn channel_exercise_passes_only_correct_solution() {
    assert_exercise_grading(
        "channel",
        &[
            (
                "while let Ok(number) = inbox.recv()",
                "for number in inbox.iter().collect::<Vec<_>>()",
                "deadlock",
            ),
            (
                "to_next.send(2 * number).unwrap()",
                "let _ = to_next.try_send(2 * number)",
                "output: expected",
            ),
            (
                "while let Ok(number)",
                "while !inbox.is_empty() && let Ok(number)",
                "output: expected",
            ),
            (
                "while let Ok(number) = inbox.recv() {",
                "loop { let number = inbox.recv().unwrap();",
                "panicked",
            ),
        ],
    );
}

#[test]
fn gather_exercise_passes_only_correct_solution() {
    assert_exercise_grading(
        "gather",
        &[
            (
                "for pose in poses {",
                "while let Ok(pose) = poses.try_recv() {",
                "(height, x) per tick",
            ),
            (
                "=> heights.push(height),",
                "=> { heights.truncate(xs.len()); heights.push(height) }",
                "(height, x) per tick",
            ),
        ],
    );
}

#[test]
fn actor_exercise_passes_only_correct_solution() {
    assert_exercise_grading(
        "actor",
        &[
            ("_ = reply.send(score)", "reply.send(score).unwrap()", "panicked"),
            ("inbox.recv()", "inbox.try_recv()", "reply values"),
            ("_ = reply.send(score)", "drop(reply)", "reply value"),
            ("reply.send(score)", "reply.send(10)", "reply values"),
        ],
    );
}

#[test]
fn shutdown_exercise_passes_only_correct_solution() {
    assert_exercise_grading(
        "shutdown",
        &[
            ("points += reports.iter().sum::<u64>();", "", "deadlock"),
            ("thread.join().unwrap();", "drop(thread);", "thread exited before director returned"),
            ("points += reports.iter().sum::<u64>();", "drop(reports);", "sum of the reports"),
            (
                "reports.iter().sum::<u64>()",
                "reports.recv().unwrap() + reports.recv().unwrap()",
                "panicked",
            ),
        ],
    );
}

#[test]
fn scope_exercise_passes_only_correct_solution() {
    assert_exercise_grading(
        "scope",
        &[
            (
                "let handles: Vec<_> = nests.iter().map(|nest| scope.spawn(|| count(nest))).collect();",
                "let handles = nests.iter().map(|nest| scope.spawn(|| count(nest)));",
                "deadlock",
            ),
            ("handles.into_iter()", "handles.into_iter().rev()", "counts: expected"),
            ("nests.iter().map", "nests.iter().filter(|nest| !nest.is_empty()).map", "deadlock"),
        ],
    );
}

#[test]
fn semaphore_exercise_passes_only_correct_solution() {
    assert_exercise_grading(
        "semaphore",
        &[
            ("while *permits == 0", "if *permits == 0", "overflow"),
            (
                "self.available.notify_one();",
                "if *self.permits.lock() == 1 { self.available.notify_one(); }",
                "deadlock",
            ),
            (
                "self.available.wait(&mut permits);",
                "drop(permits); permits = self.permits.lock();",
                "polls in a loop",
            ),
        ],
    );
}

#[test]
fn barrier_exercise_passes_only_correct_solution() {
    assert_exercise_grading(
        "barrier",
        &[
            ("notify_all", "notify_one", "deadlock"),
            ("state.generation == generation", "state.arrived_count != 0", "deadlock"),
            ("return true;", "return generation == 0;", "returned true"),
        ],
    );
}

#[test]
fn writer_first_exercise_passes_only_correct_solution() {
    assert_exercise_grading(
        "writer-first",
        &[
            ("state.writer_count > 0", "state.has_writer", "late reader"),
            ("notify_all", "notify_one", "deadlock"),
            ("state.has_writer || state.reader_count > 0", "state.reader_count > 0", ""),
        ],
    );
}

#[test]
fn one_shot_exercise_passes_only_correct_solution() {
    assert_exercise_grading(
        "one-shot",
        &[
            ("while state.has_sender", "while state.message.is_none()", "deadlock"),
            (
                "self.0.state.lock().has_sender = false;\n        self.0.changed.notify_one();",
                "self.0.changed.notify_one(); self.0.state.lock().has_sender = false;",
                "deadlock",
            ),
            (
                "self.0.changed.wait(&mut state);",
                "drop(state); state = self.0.state.lock();",
                "polls in a loop",
            ),
        ],
    );
}

#[test]
fn select_exercise_passes_only_correct_solution() {
    assert_exercise_grading(
        "select",
        &[
            ("select_biased! {", "crossbeam_channel::select! {", "expected Cancelled"),
            ("default(timeout)", "default", "got TimedOut"),
            (
                "recv(cancel) -> _ => Outcome::Cancelled",
                "recv(cancel) -> message => message.map_or(Outcome::TimedOut, |()| Outcome::Cancelled)",
                "got TimedOut",
            ),
        ],
    );
}

#[test]
fn thread_pool_exercise_passes_only_correct_solution() {
    assert_exercise_grading(
        "thread-pool",
        &[
            ("self.jobs = None;", "", "deadlock"),
            ("worker.join().unwrap();", "drop(worker);", "when the pool was dropped"),
            (
                "let Ok(job) = queue.lock().unwrap().recv()",
                "let guard = queue.lock().unwrap(); let Ok(job) = guard.recv()",
                "deadlock",
            ),
        ],
    );
}

#[test]
fn publish_exercise_passes_only_correct_solution() {
    assert_exercise_grading(
        "publish",
        &[
            ("store(true, Release)", "store(true, Relaxed)", "STALE"),
            ("load(Acquire)", "load(Relaxed)", "STALE"),
            ("store(true, Release)", "store(true, SeqCst)", "does not allow"),
        ],
    );
}

#[test]
fn spin_lock_exercise_passes_only_correct_solution() {
    assert_exercise_grading(
        "spin-lock",
        &[
            ("swap(true, Acquire)", "swap(true, Relaxed)", "STALE"),
            ("store(false, Release)", "store(false, Relaxed)", "STALE"),
            ("swap(true, Acquire)", "swap(true, AcqRel)", "does not allow"),
        ],
    );
}

#[test]
fn lazy_exercise_passes_only_correct_solution() {
    assert_exercise_grading(
        "lazy",
        &[
            ("if !self.is_initialized.load(Relaxed)", "if true", "already been called"),
            ("load(Acquire)", "load(Relaxed)", "STALE"),
            ("let _guard = self.lock.lock();", "drop(self.lock.lock());", "returned value"),
        ],
    );
}

#[test]
fn ring_buffer_exercise_passes_only_correct_solution() {
    assert_exercise_grading(
        "ring-buffer",
        &[
            (
                "push_count.store(index + 1, Release)",
                "push_count.store(index + 1, Relaxed)",
                "STALE",
            ),
            ("== self.slots.len()", "== self.slots.len() - 1", "samples that fit"),
            (
                "let sample = self.slots",
                "self.pop_count.store(index + 1, Release); let sample = self.slots",
                "popped samples",
            ),
        ],
    );
}
