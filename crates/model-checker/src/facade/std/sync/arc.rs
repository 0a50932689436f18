//! `Arc` and `Weak`: the real ones, with an operation before each use of their counts.
//!
//! On stable Rust, only the standard library's pointers coerce to `dyn Trait`. So the command line
//! builds this crate with the `unsized_arc` configuration, which enables the unstable traits.

#![allow(unsafe_code, reason = "the real pointer is moved out of a wrapper that has a destructor")]

use std::cmp::Ordering;
use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::panic::Location;
use std::sync as real;

use crate::executor::{is_thread_running, perform, try_with_model, with_model};
use crate::model::reference_count::{CountAccess, CountAction, ReferenceCount};

#[repr(transparent)]
pub struct Arc<T: ?Sized>(real::Arc<T>);

#[repr(transparent)]
pub struct Weak<T: ?Sized>(real::Weak<T>);

#[cfg(unsized_arc)]
mod coercion {
    use std::marker::Unsize;
    use std::ops::{CoerceUnsized, DispatchFromDyn};

    use super::{Arc, Weak};

    impl<T: ?Sized + Unsize<U>, U: ?Sized> CoerceUnsized<Arc<U>> for Arc<T> {}
    impl<T: ?Sized + Unsize<U>, U: ?Sized> DispatchFromDyn<Arc<U>> for Arc<T> {}
    impl<T: ?Sized + Unsize<U>, U: ?Sized> CoerceUnsized<Weak<U>> for Weak<T> {}
}

/// Performs `action` on the counts of the allocation at `address`, if the model has them.
#[track_caller]
fn access_counts(address: usize, action: CountAction, get_strong_count: &dyn Fn() -> usize) {
    if is_thread_running()
        && let Some((_, object)) =
            with_model(|model| model.allocations.iter().rfind(|entry| entry.0 == address).copied())
    {
        perform(&CountAccess { object, action, get_strong_count });
    }
}

impl<T: ?Sized> Arc<T> {
    /// Wraps the first pointer to an allocation.
    #[track_caller]
    fn register(arc: real::Arc<T>) -> Self {
        let (address, location) = (real::Arc::as_ptr(&arc).addr(), Location::caller());
        try_with_model(|model| {
            model.allocations.push((address, model.objects.add::<ReferenceCount>(location)))
        });
        Self(arc)
    }

    #[track_caller]
    fn access(this: &Self, action: CountAction) {
        access_counts(Self::as_ptr(this).addr(), action, &|| real::Arc::strong_count(&this.0));
    }

    fn into_real(this: Self) -> real::Arc<T> {
        // SAFETY: `this` is not dropped, so the result is the only owner of its count.
        unsafe { std::ptr::read(&ManuallyDrop::new(this).0) }
    }

    pub fn as_ptr(this: &Self) -> *const T {
        real::Arc::as_ptr(&this.0)
    }

    pub fn ptr_eq(this: &Self, other: &Self) -> bool {
        real::Arc::ptr_eq(&this.0, &other.0)
    }

    pub fn into_raw(this: Self) -> *const T {
        real::Arc::into_raw(Self::into_real(this))
    }

    /// # Safety
    ///
    /// As for the real `Arc::from_raw`.
    pub unsafe fn from_raw(pointer: *const T) -> Self {
        // SAFETY: the caller upholds the same contract.
        Self(unsafe { real::Arc::from_raw(pointer) })
    }

    #[track_caller]
    pub fn strong_count(this: &Self) -> usize {
        Self::access(this, CountAction::Read);
        real::Arc::strong_count(&this.0)
    }

    #[track_caller]
    pub fn weak_count(this: &Self) -> usize {
        Self::access(this, CountAction::Read);
        real::Arc::weak_count(&this.0)
    }

    #[track_caller]
    pub fn downgrade(this: &Self) -> Weak<T> {
        Self::access(this, CountAction::Increment);
        Weak(real::Arc::downgrade(&this.0))
    }

    #[track_caller]
    pub fn get_mut(this: &mut Self) -> Option<&mut T> {
        Self::access(this, CountAction::Exchange);
        real::Arc::get_mut(&mut this.0)
    }
}

impl<T> Arc<T> {
    #[track_caller]
    pub fn new(value: T) -> Self {
        Self::register(real::Arc::new(value))
    }

    #[track_caller]
    pub fn new_cyclic(create: impl FnOnce(&Weak<T>) -> T) -> Self {
        Self::register(real::Arc::new_cyclic(|weak| create(&Weak(weak.clone()))))
    }

    #[track_caller]
    pub fn try_unwrap(this: Self) -> Result<T, Self> {
        Self::access(&this, CountAction::Exchange);
        real::Arc::try_unwrap(Self::into_real(this)).map_err(Self)
    }

    #[track_caller]
    pub fn into_inner(this: Self) -> Option<T> {
        Self::access(&this, CountAction::Decrement);
        real::Arc::into_inner(Self::into_real(this))
    }
}

impl<T: Clone> Arc<T> {
    #[track_caller]
    pub fn unwrap_or_clone(this: Self) -> T {
        Self::try_unwrap(this).unwrap_or_else(|this| T::clone(&this))
    }

    #[track_caller]
    pub fn make_mut(this: &mut Self) -> &mut T {
        if Self::get_mut(this).is_none() {
            *this = Self::new(T::clone(this));
        }
        real::Arc::make_mut(&mut this.0)
    }
}

impl<T: ?Sized> Clone for Arc<T> {
    #[track_caller]
    fn clone(&self) -> Self {
        Self::access(self, CountAction::Increment);
        Self(self.0.clone())
    }
}

impl<T: ?Sized> Drop for Arc<T> {
    fn drop(&mut self) {
        Self::access(self, CountAction::Decrement);
    }
}

impl<T: ?Sized> Deref for Arc<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: ?Sized> AsRef<T> for Arc<T> {
    fn as_ref(&self) -> &T {
        self
    }
}

impl<T: ?Sized> std::borrow::Borrow<T> for Arc<T> {
    fn borrow(&self) -> &T {
        self
    }
}

impl<T: ?Sized> Default for Arc<T>
where
    real::Arc<T>: Default,
{
    #[track_caller]
    fn default() -> Self {
        Self::register(real::Arc::default())
    }
}

macro_rules! impl_conversions {
    ($([$($parameters:tt)*] $source:ty => $target:ty;)*) => {$(
        impl<$($parameters)*> From<$source> for Arc<$target> {
            #[track_caller]
            fn from(source: $source) -> Self {
                Self::register(source.into())
            }
        }
    )*};
}

impl_conversions! {
    [T] T => T;
    [T: ?Sized] Box<T> => T;
    [T] Vec<T> => [T];
    [T, const N: usize] [T; N] => [T];
    [T: Clone] &[T] => [T];
    [] &str => str;
    [] String => str;
}

impl<T> FromIterator<T> for Arc<[T]> {
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::register(items.into_iter().collect())
    }
}

impl<T: ?Sized + Debug> Debug for Arc<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl<T: ?Sized + Display> Display for Arc<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl<T: ?Sized + std::error::Error> std::error::Error for Arc<T> {}

impl<T: ?Sized + PartialEq> PartialEq for Arc<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T: ?Sized + Eq> Eq for Arc<T> {}

impl<T: ?Sized + PartialOrd> PartialOrd for Arc<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.0.partial_cmp(&other.0)
    }
}

impl<T: ?Sized + Ord> Ord for Arc<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T: ?Sized + Hash> Hash for Arc<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl<T> Weak<T> {
    pub const fn new() -> Self {
        Self(real::Weak::new())
    }
}

impl<T: ?Sized> Weak<T> {
    #[track_caller]
    fn access(&self, action: CountAction) {
        access_counts(self.0.as_ptr().addr(), action, &|| self.0.strong_count());
    }

    #[track_caller]
    pub fn upgrade(&self) -> Option<Arc<T>> {
        self.access(CountAction::Exchange);
        self.0.upgrade().map(Arc)
    }

    #[track_caller]
    pub fn strong_count(&self) -> usize {
        self.access(CountAction::Read);
        self.0.strong_count()
    }

    pub fn as_ptr(&self) -> *const T {
        self.0.as_ptr()
    }

    pub fn ptr_eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl<T: ?Sized> Clone for Weak<T> {
    #[track_caller]
    fn clone(&self) -> Self {
        self.access(CountAction::Increment);
        Self(self.0.clone())
    }
}

/// It is never the last strong reference, so it commutes with the other drops.
impl<T: ?Sized> Drop for Weak<T> {
    fn drop(&mut self) {
        access_counts(self.0.as_ptr().addr(), CountAction::Decrement, &|| 0);
    }
}

impl<T> Default for Weak<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: ?Sized> Debug for Weak<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
