//! `std::sync`.

mod arc;
pub mod atomic;
mod barrier;
mod locks;
pub mod mpsc;
mod once;

pub use std::sync::{LockResult, PoisonError, TryLockError, TryLockResult};

pub use arc::{Arc, Weak};
pub use barrier::{Barrier, BarrierWaitResult};
pub use locks::{Condvar, Mutex, RwLock};
pub use once::{LazyLock, Once, OnceLock, OnceState};

pub use crate::facade::condvar::WaitTimeoutResult;
pub use crate::facade::parking_lot::{MutexGuard, RwLockReadGuard, RwLockWriteGuard};
