//! Stops a program that allocates without end, before it exhausts the machine.

#![allow(unsafe_code, reason = "`GlobalAlloc` is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

const MAX_ALLOCATED_BYTES: isize = 1 << 30;

struct LimitedAllocator;

#[global_allocator]
static ALLOCATOR: LimitedAllocator = LimitedAllocator;

// The whole search runs on one OS thread, so the count needs no atomic operation.
thread_local!(static ALLOCATED_BYTES: Cell<isize> = const { Cell::new(0) });

fn count_bytes(difference: isize) {
    ALLOCATED_BYTES.set(ALLOCATED_BYTES.get().saturating_add(difference));
    if ALLOCATED_BYTES.get() > MAX_ALLOCATED_BYTES {
        ALLOCATED_BYTES.set(0);
        crate::interrupt_search("limit", "the program allocated more than the limit of 1 GiB");
    }
}

// SAFETY: each method forwards to `System`, and none unwinds.
unsafe impl GlobalAlloc for LimitedAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count_bytes(layout.size().cast_signed());
        // SAFETY: the caller upholds the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count_bytes(-layout.size().cast_signed());
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}
