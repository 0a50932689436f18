//! Every atomic type has the operations, signedness and wrapping of its value type.

use std::sync::atomic::{Ordering::Relaxed, *};
use std::thread;

macro_rules! check_integers {
    ($($atomic:ident $integer:ident),*) => {$(
        let mut atomic = $atomic::new($integer::MAX);
        assert_eq!(atomic.fetch_add(1, Relaxed), $integer::MAX);
        assert_eq!(atomic.fetch_max(6, Relaxed), $integer::MIN);
        assert_eq!(atomic.fetch_min(5, Relaxed), 6);
        assert_eq!(atomic.fetch_sub(1, Relaxed), 5);
        assert_eq!(atomic.fetch_or(3, Relaxed), 4);
        assert_eq!(atomic.fetch_and(5, Relaxed), 7);
        assert_eq!(atomic.fetch_xor(1, Relaxed), 5);
        assert_eq!(atomic.fetch_nand(4, Relaxed), 4);
        assert_eq!(atomic.swap(1, Relaxed), !4);
        assert_eq!(atomic.compare_exchange(0, 2, Relaxed, Relaxed), Err(1));
        *atomic.get_mut() += 2;
        assert_eq!(atomic.compare_exchange(3, 9, Relaxed, Relaxed), Ok(3));
        assert_eq!(format!("{atomic:?}"), "9");
        assert_eq!(atomic.into_inner(), 9);
    )*};
}

fn main() {
    check_integers!(AtomicU8 u8, AtomicU16 u16, AtomicU32 u32, AtomicU64 u64, AtomicUsize usize);
    check_integers!(AtomicI8 i8, AtomicI16 i16, AtomicI32 i32, AtomicI64 i64, AtomicIsize isize);
    let flag = AtomicBool::default();
    thread::scope(|scope| {
        scope.spawn(|| flag.fetch_not(Relaxed));
        scope.spawn(|| flag.fetch_xor(true, Relaxed));
    });
    assert!(!flag.into_inner());
}
