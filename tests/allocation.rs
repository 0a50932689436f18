//! Tests that count allocations. The counting allocator is the project's only `unsafe` code.

mod common;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use dino_run::internal::actors::{ToStorage, spawn_game_actors};
use dino_run::internal::audio::{Clips, Mixer};
use dino_run::internal::cli::create_round_config;
use dino_run::internal::messages::Timestamped;
use dino_run::internal::state::TickMode;
use dino_run::internal::storage::{SettingsFile, Store};
use parking_lot::Mutex;
use rules::{InputAutomation, Mode};
use runtime::Runtime;
use runtime::telemetry::RuntimeConfig;

struct CountingAllocator;

static LIVE_BYTES: AtomicIsize = AtomicIsize::new(0);
static PEAK_BYTES: AtomicIsize = AtomicIsize::new(0);
/// The number of threads that have ever allocated, including those that have exited.
static THREAD_COUNT: AtomicIsize = AtomicIsize::new(0);
thread_local!(static CALL_COUNT: Cell<u64> = const { Cell::new(0) });
thread_local!(static HAS_ALLOCATED: Cell<bool> = const { Cell::new(false) });

/// Serializes the tests, since `LIVE_BYTES` is process-wide.
static TEST_MUTEX: Mutex<()> = Mutex::new(());

#[allow(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: both calls are forwarded to the system allocator unchanged.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        THREAD_COUNT.fetch_add(isize::from(!HAS_ALLOCATED.replace(true)), Relaxed);
        CALL_COUNT.set(CALL_COUNT.get() + 1);
        let size = layout.size() as isize;
        PEAK_BYTES.fetch_max(LIVE_BYTES.fetch_add(size, Relaxed) + size, Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        CALL_COUNT.set(CALL_COUNT.get() + 1);
        LIVE_BYTES.fetch_sub(layout.size() as isize, Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[test]
fn audio_callback_neither_allocates_nor_frees() {
    let _guard = TEST_MUTEX.lock();
    let (mut mixer, mut handle) = Mixer::new(48_000, 2);
    handle.set_gains(1.0, 1.0);
    let mut buffer = [0_i16; 512];
    // Long enough for the music to loop.
    for iteration in 0..6_000 {
        handle.play_cue(Clips::get_instance().effects[iteration % Clips::EFFECT_COUNT].0);
        let initial_call_count = CALL_COUNT.get();
        mixer.fill_buffer(&mut buffer);
        assert_eq!(CALL_COUNT.get(), initial_call_count);
    }
    assert!(buffer.iter().any(|&sample| sample != 0));
}

#[test]
fn engine_runs_24_hours_without_memory_growth_or_overflow() {
    let _guard = TEST_MUTEX.lock();
    let mut engine = common::create_engine(Mode::Hard, 1, InputAutomation::with_autopilot());
    let mut run_hours = |hours: u64| {
        (0..Mode::Hard.count_ticks(hours * 3_600_000))
            .map(|_| engine.advance_tick())
            .last()
            .unwrap()
    };
    run_hours(1);
    let baseline_bytes = LIVE_BYTES.load(Relaxed);
    let last_report = run_hours(23);
    assert_eq!(
        (last_report.collision_result.hit, last_report.score.points),
        (None, Mode::Hard.compute_distance(8_640_000))
    );
    assert!(LIVE_BYTES.load(Relaxed) - baseline_bytes < 16_384);
}

#[test]
fn restarting_10_000_times_leaks_no_memory_or_threads() {
    let _guard = TEST_MUTEX.lock();
    let mut runtime = Runtime::new(RuntimeConfig::default());
    let automation = common::limit_ticks(3, InputAutomation::default());
    let mut io_actors = spawn_game_actors(
        &mut runtime,
        create_round_config(Mode::Hard, 1, automation, TickMode::Unthrottled),
    );
    let mut wait_for_run =
        || while !matches!(io_actors.storage.inbox.recv().unwrap(), ToStorage::SaveRun(_)) {};
    wait_for_run();
    let mut restart_rounds = |round_count| {
        for _ in 0..round_count {
            let after_input_delay = Instant::now() + Duration::from_secs(1);
            io_actors
                .window
                .input
                .post_message(Timestamped(common::TestKey::Enter.to_press(), after_input_delay));
            wait_for_run();
        }
        // Sampled between rounds, since a round reserves far more than the limit below.
        (THREAD_COUNT.load(Relaxed), LIVE_BYTES.load(Relaxed))
    };
    // The telemetry ring buffers take this many rounds to reach their capacity.
    let (initial_threads, initial_bytes) = restart_rounds(2_000);
    let (final_threads, final_bytes) = restart_rounds(10_000);
    assert_eq!(final_threads, initial_threads);
    std::thread::spawn(|| std::hint::black_box(vec![0_u8])).join().unwrap();
    assert_eq!(
        THREAD_COUNT.load(Relaxed),
        initial_threads + 1,
        "THREAD_COUNT must include a new thread"
    );
    assert!(
        final_bytes - initial_bytes < 16_384,
        "LIVE_BYTES grew by {}, expected less than 16384",
        final_bytes - initial_bytes
    );
}

#[test]
fn loading_large_score_file_uses_bounded_memory() {
    let _guard = TEST_MUTEX.lock();
    let directory = tempfile::TempDir::new().unwrap();
    let text = "Score:5 | Mode:easy\njunk\n".repeat(400_000) + &"x".repeat(20 << 20);
    std::fs::write(directory.path().join("score.txt"), text).unwrap();
    let settings_file = SettingsFile::from_data_directory(directory.path());
    let mut store = Store::new(directory.path(), settings_file, Default::default());
    let baseline_bytes = LIVE_BYTES.load(Relaxed);
    PEAK_BYTES.store(baseline_bytes, Relaxed);
    let (state, _) = store.sync_scores();
    assert_eq!(
        state.leaderboards[0].get_leaderboard().unwrap().invalid_lines.unwrap().count,
        400_001
    );
    assert!(PEAK_BYTES.load(Relaxed) - baseline_bytes < 4 << 20);
}
