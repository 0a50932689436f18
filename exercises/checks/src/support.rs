//! What the checks share.

use std::fmt::Debug;
use std::thread::{Builder, Scope, ScopedJoinHandle};

/// A one-line description, and a function that panics if the solution is wrong.
pub type TestCase = (&'static str, fn());

/// Spawns a scoped thread that reports call `name`.
pub fn spawn_named<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    name: &str,
    body: impl FnOnce() -> T + Send + 'scope,
) -> ScopedJoinHandle<'scope, T> {
    Builder::new().name(name.into()).spawn_scoped(scope, body).unwrap()
}

/// Calls `body` with each index below `thread_count`, each on a thread called `name` and a number.
pub fn run_threads<T: Send>(
    name: &str,
    thread_count: usize,
    body: impl Fn(usize) -> T + Sync,
) -> Vec<T> {
    std::thread::scope(|scope| {
        let body = &body;
        let handles: Vec<_> = (0..thread_count)
            .map(|index| spawn_named(scope, &format!("{name} {}", index + 1), move || body(index)))
            .collect();
        handles.into_iter().map(|handle| handle.join().unwrap()).collect()
    })
}

/// Panics, with `label` and both values, unless `actual` equals `expected`.
#[track_caller]
pub fn check_equal<T: Debug + PartialEq>(label: &str, actual: T, expected: T) {
    assert!(actual == expected, "{label}: expected {expected:?}, got {actual:?}");
}

/// Calls `operation` with each of `arguments`, all at once, while another thread calls `read`.
/// Panics unless the results, the value that was read and the final value are those of calling
/// `specification` with the arguments one at a time, in some order.
#[track_caller]
pub fn check_atomicity<R: Debug + PartialEq + Send>(
    read: impl Fn() -> u64 + Sync,
    operation: impl Fn(u64) -> R + Sync,
    specification: impl Fn(&mut u64, u64) -> R,
    arguments: &[u64],
) {
    let initial = read();
    let (results, observed) = std::thread::scope(|scope| {
        let observer = spawn_named(scope, "observer", &read);
        (
            run_threads("caller", arguments.len(), |index| operation(arguments[index])),
            observer.join().unwrap(),
        )
    });
    let last = read();

    // Each entry is the calls made so far, as a bit mask, and the values so far.
    let (mut prefixes, mut histories) = (vec![(0, vec![initial])], Vec::new());
    while let Some((made, values)) = prefixes.pop() {
        for index in (0..arguments.len()).filter(|index| made >> index & 1 == 0) {
            let mut value = values[values.len() - 1];
            if specification(&mut value, arguments[index]) == results[index] {
                prefixes.push((made | 1 << index, [&values[..], &[value]].concat()));
            }
        }
        histories.extend(
            (values.len() > arguments.len() && values.ends_with(&[last])).then_some(values),
        );
    }
    assert!(
        !histories.is_empty(),
        "the calls returned {results:?} and left the value {last}, which no order of the calls explains"
    );
    assert!(
        histories.concat().contains(&observed),
        "the observer read {observed}, expected one of the values {:?}",
        histories[0]
    );
}
