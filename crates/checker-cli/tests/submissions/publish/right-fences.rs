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
    std::sync::atomic::fence(Release);
    pose.is_ready.store(true, Relaxed);
}

pub fn try_read(pose: &SharedPose) -> Option<(u64, u64)> {
    if !pose.is_ready.load(Relaxed) {
        return None;
    }
    std::sync::atomic::fence(Acquire);
    Some((pose.x.load(Relaxed), pose.height.load(Relaxed)))
}
