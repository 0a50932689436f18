//! Memory does not grow with the number of executions. It has its own process, to count allocations.

#![allow(unsafe_code, reason = "`GlobalAlloc` is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::rc::Rc;

use model_checker::ReducedSearch;
use model_checker::facade::crossbeam_channel::bounded;
use model_checker::facade::std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use model_checker::facade::std::sync::{Arc, LazyLock, Mutex};
use model_checker::facade::std::thread;

struct CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

thread_local!(static ALLOCATED_BYTES: Cell<isize> = const { Cell::new(0) });

// SAFETY: each method forwards to `System`.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED_BYTES.set(ALLOCATED_BYTES.get() + layout.size().cast_signed());
        // SAFETY: the caller upholds the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        ALLOCATED_BYTES.set(ALLOCATED_BYTES.get() - layout.size().cast_signed());
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Has everything that could leak: statics, a thread left blocked, a spin loop and a handled panic.
fn run_untidy_program() {
    static LOG: Mutex<Vec<u32>> = Mutex::new(Vec::new());
    static TABLE: LazyLock<Vec<u8>> = LazyLock::new(|| vec![0; 100]);
    let ((sender, receiver), is_done) = (bounded::<Vec<u8>>(1), Arc::new(AtomicBool::new(false)));
    let (buffer, flag) = (TABLE.clone(), is_done.clone());
    thread::spawn(move || (receiver.recv(), buffer, sender));
    thread::spawn(move || while !flag.load(SeqCst) {});
    assert!(thread::spawn(|| panic!("{}", TABLE.len())).join().is_err());
    thread::scope(|scope| {
        (0..4).for_each(|id| {
            _ = scope.spawn(move || (0..3).for_each(|_| LOG.lock().unwrap().push(id)))
        })
    });
    is_done.store(true, SeqCst);
}

#[test]
fn allocated_bytes_do_not_grow_with_executions() {
    let mut search = ReducedSearch::new(Rc::new(run_untidy_program));
    let [early_bytes, late_bytes] = [2_000, 20_000].map(|execution_count| {
        for _ in 0..execution_count {
            search.run_next();
            assert_eq!((search.execution.get_failure(), search.is_complete()), (None, false));
        }
        ALLOCATED_BYTES.get()
    });
    // Under one byte for each execution.
    assert!(late_bytes - early_bytes < 20_000, "{early_bytes} bytes grew to {late_bytes}");
}
