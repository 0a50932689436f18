//! `std::sync::atomic`. Every type is one generic [`Atomic`], which the model sees as 64 bits.

#![allow(unsafe_code, reason = "an atomic pointer is `Send` and `Sync`")]

use std::fmt::{self, Debug};
use std::ops::{BitAnd, BitOr, BitXor};
pub use std::sync::atomic::{Ordering, compiler_fence};

use Ordering::{AcqRel, Acquire, Relaxed, Release, SeqCst};

use crate::executor::{Handle, perform, try_with_model, with_model};
use crate::facade::inspection::assert_outside_threads;
use crate::grading::{Feature, require_allowed};
use crate::model::ObjectId;
use crate::model::fence::Fence;
use crate::model::memory::{self, AtomicAccess, AtomicAction};

/// A type that an atomic can hold.
pub trait Primitive: Copy + Debug {
    fn to_bits(self) -> u64;
    fn from_bits(bits: u64) -> Self;

    fn format_bits(bits: u64) -> String {
        format!("{:?}", Self::from_bits(bits))
    }
}

pub struct Atomic<T> {
    handle: Handle,
    /// Stores go to the model, so a static starts from this in each execution.
    initial_value: T,
}

// SAFETY: as for the real `AtomicPtr`, which never dereferences its pointer.
unsafe impl<T: Primitive> Send for Atomic<T> {}
// SAFETY: as above.
unsafe impl<T: Primitive> Sync for Atomic<T> {}

#[track_caller]
pub fn fence(ordering: Ordering) {
    assert!(ordering != Relaxed, "a fence cannot be `Relaxed`");
    require_allowed_ordering(ordering);
    perform(&Fence(ordering));
}

#[track_caller]
fn require_allowed_ordering(ordering: Ordering) {
    if matches!(ordering, AcqRel | SeqCst) {
        require_allowed(Feature::StrongOrdering);
    }
}

impl<T: Primitive> Atomic<T> {
    #[track_caller]
    pub const fn new(value: T) -> Self {
        Self { handle: Handle::new(), initial_value: value }
    }

    fn get_id(&self) -> ObjectId {
        self.handle.get_id(|atomic: &mut memory::Atomic| {
            atomic.initialize(self.initial_value.to_bits(), T::format_bits)
        })
    }

    fn get_latest_value(&self) -> T {
        let bits = try_with_model(|model| {
            Some(
                model.objects.get::<memory::Atomic>(self.handle.find_id(model)?).get_latest_value(),
            )
        });
        bits.flatten().map_or(self.initial_value, T::from_bits)
    }

    #[track_caller]
    fn access(&self, verb: &'static str, action: AtomicAction, ordering: Ordering) -> Result<T, T> {
        require_allowed_ordering(ordering);
        perform(&AtomicAccess { atomic: self.get_id(), verb, action, ordering })
            .map(T::from_bits)
            .map_err(T::from_bits)
    }

    #[track_caller]
    fn modify(&self, verb: &'static str, ordering: Ordering, change: impl Fn(T) -> T) -> T {
        let action = AtomicAction::ReadModifyWrite(&|bits| change(T::from_bits(bits)).to_bits());
        self.access(verb, action, ordering).unwrap_or_else(|value| value)
    }

    #[track_caller]
    fn exchange(
        &self,
        [current, new]: [T; 2],
        success: Ordering,
        failure_ordering: Ordering,
        is_weak: bool,
    ) -> Result<T, T> {
        assert!(
            !matches!(failure_ordering, Release | AcqRel),
            "a failure ordering cannot be `{failure_ordering:?}`"
        );
        require_allowed_ordering(failure_ordering);
        let action = AtomicAction::CompareExchange {
            expected: current.to_bits(),
            new: new.to_bits(),
            failure_ordering,
            is_weak,
        };
        self.access("compare_exchange", action, success)
    }

    pub fn get_mut(&mut self) -> &mut T {
        self.initial_value = self.get_latest_value();
        self.handle.unregister();
        &mut self.initial_value
    }

    pub fn into_inner(self) -> T {
        self.get_latest_value()
    }

    #[track_caller]
    pub fn load(&self, ordering: Ordering) -> T {
        assert!(!matches!(ordering, Release | AcqRel), "a load cannot be `{ordering:?}`");
        self.access("load", AtomicAction::Load, ordering).unwrap_or_else(|value| value)
    }

    #[track_caller]
    pub fn store(&self, value: T, ordering: Ordering) {
        assert!(!matches!(ordering, Acquire | AcqRel), "a store cannot be `{ordering:?}`");
        let _ = self.access("store", AtomicAction::Store(value.to_bits()), ordering);
    }

    #[track_caller]
    pub fn swap(&self, value: T, ordering: Ordering) -> T {
        self.modify("swap", ordering, |_| value)
    }

    #[track_caller]
    pub fn compare_exchange(
        &self,
        current: T,
        new: T,
        success: Ordering,
        failure: Ordering,
    ) -> Result<T, T> {
        self.exchange([current, new], success, failure, false)
    }

    #[track_caller]
    pub fn compare_exchange_weak(
        &self,
        current: T,
        new: T,
        success: Ordering,
        failure: Ordering,
    ) -> Result<T, T> {
        self.exchange([current, new], success, failure, true)
    }

    #[track_caller]
    pub fn try_update(
        &self,
        set: Ordering,
        fetch: Ordering,
        mut change: impl FnMut(T) -> Option<T>,
    ) -> Result<T, T> {
        let mut current = self.load(fetch);
        loop {
            match self.compare_exchange_weak(current, change(current).ok_or(current)?, set, fetch) {
                Ok(previous) => return Ok(previous),
                Err(actual) => current = actual,
            }
        }
    }

    #[track_caller]
    pub fn fetch_update(
        &self,
        set: Ordering,
        fetch: Ordering,
        change: impl FnMut(T) -> Option<T>,
    ) -> Result<T, T> {
        self.try_update(set, fetch, change)
    }

    #[track_caller]
    pub fn update(&self, set: Ordering, fetch: Ordering, mut change: impl FnMut(T) -> T) -> T {
        self.try_update(set, fetch, |value| Some(change(value))).unwrap_or_else(|value| value)
    }
}

/// Defines the alias `$name`, and each `fetch_` method from the function that it applies.
macro_rules! define_atomic {
    ($name:ident: $type:ty, $from_bits:expr, $($method:ident: $function:expr),*) => {
        pub type $name = Atomic<$type>;

        impl Primitive for $type {
            fn to_bits(self) -> u64 {
                self as u64
            }

            fn from_bits(bits: u64) -> Self {
                $from_bits(bits)
            }
        }

        impl $name {$(
            #[track_caller]
            pub fn $method(&self, operand: $type, ordering: Ordering) -> $type {
                let function: fn($type, $type) -> $type = $function;
                self.modify(stringify!($method), ordering, |value| function(value, operand))
            }
        )*

            #[track_caller]
            pub fn fetch_nand(&self, operand: $type, ordering: Ordering) -> $type {
                self.modify("fetch_nand", ordering, |value| !(value & operand))
            }
        }
    };
}

macro_rules! define_integer_atomics {
    ($($name:ident: $integer:ty),*) => {$(
        define_atomic!(
            $name: $integer, |bits| bits as $integer,
            fetch_add: <$integer>::wrapping_add, fetch_sub: <$integer>::wrapping_sub, fetch_max: Ord::max, fetch_min: Ord::min,
            fetch_and: BitAnd::bitand, fetch_or: BitOr::bitor, fetch_xor: BitXor::bitxor
        );
    )*};
}

define_integer_atomics!(AtomicU8: u8, AtomicU16: u16, AtomicU32: u32, AtomicU64: u64, AtomicUsize: usize);
define_integer_atomics!(AtomicI8: i8, AtomicI16: i16, AtomicI32: i32, AtomicI64: i64, AtomicIsize: isize);
define_atomic!(AtomicBool: bool, |bits| bits != 0, fetch_and: BitAnd::bitand, fetch_or: BitOr::bitor, fetch_xor: BitXor::bitxor);

impl AtomicBool {
    #[track_caller]
    pub fn fetch_not(&self, ordering: Ordering) -> bool {
        self.modify("fetch_not", ordering, |value| !value)
    }
}

pub type AtomicPtr<T> = Atomic<*mut T>;

impl<T> Primitive for *mut T {
    fn to_bits(self) -> u64 {
        self.expose_provenance() as u64
    }

    fn from_bits(bits: u64) -> Self {
        std::ptr::with_exposed_provenance_mut(bits as usize)
    }

    /// An address would make a report differ from run to run.
    fn format_bits(bits: u64) -> String {
        if bits == 0 { "null" } else { "pointer" }.into()
    }
}

impl<T: Primitive> Default for Atomic<T> {
    #[track_caller]
    fn default() -> Self {
        Self::new(T::from_bits(0))
    }
}

impl<T: Primitive> From<T> for Atomic<T> {
    #[track_caller]
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T: Primitive> Debug for Atomic<T> {
    #[track_caller]
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.load(Relaxed).fmt(formatter)
    }
}

impl<T: Primitive> crate::Named for Atomic<T> {
    fn with_name(self, name: &'static str) -> Self {
        let id = self.get_id();
        with_model(|model| model.objects.set_name(id, name));
        self
    }
}

/// The newest value in modification order.
impl<T: Primitive> crate::Peek for Atomic<T> {
    type Value = T;

    fn peek(&self) -> T {
        assert_outside_threads();
        self.get_latest_value()
    }
}
