//! The closure of `try_update` has a side effect, which a spurious failure repeats.
//! failure: panic

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

fn main() {
    let stock = AtomicU32::new(5);
    let mut sale_count = 0;
    let result = stock.try_update(SeqCst, SeqCst, |count| {
        sale_count += 1;
        count.checked_sub(1)
    });
    assert_eq!(result, Ok(5));
    assert_eq!(sale_count, 1);
}
