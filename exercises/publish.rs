// One thread calls `publish`, once. Other threads call `try_read` at any time, and must get either
// `None` or the whole pose. Once `publish` has returned, they must get the pose.
//
// Use only atomics and fences, with any orderings but `SeqCst` and `AcqRel`.
//
// Check it with `cargo exercise publish`.

use std::sync::atomic::Ordering::*;
use std::sync::atomic::{AtomicBool, AtomicU64};

#[derive(Default)]
pub struct SharedPose {
    x: AtomicU64,
    height: AtomicU64,
    is_ready: AtomicBool,
}

pub fn publish(pose: &SharedPose, x: u64, height: u64) {
    pose.x.store(x, Relaxed);
    pose.height.store(height, Relaxed);
    pose.is_ready.store(true, Relaxed);
}

pub fn try_read(pose: &SharedPose) -> Option<(u64, u64)> {
    pose.is_ready.load(Relaxed).then(|| (pose.x.load(Relaxed), pose.height.load(Relaxed)))
}
