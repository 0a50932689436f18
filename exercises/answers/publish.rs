// An `Acquire` load that reads a `Release` store sees all that came before that store. So only the
// flag needs an ordering, and it must be stored last and loaded first.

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
    pose.is_ready.store(true, Release);
}

pub fn try_read(pose: &SharedPose) -> Option<(u64, u64)> {
    pose.is_ready.load(Acquire).then(|| (pose.x.load(Relaxed), pose.height.load(Relaxed)))
}
