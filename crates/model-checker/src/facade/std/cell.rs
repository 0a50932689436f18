//! `std::cell`, with an `UnsafeCell` that reports data races.

#![allow(unsafe_code, reason = "the value is dropped by hand, so that its bytes can be erased")]

pub use ::std::cell::*;

use ::std::mem::ManuallyDrop;
use ::std::panic::Location;

use crate::executor::{ByteRange, Storage, try_with_model, with_model};

use crate::model::cell::CellHistory;

pub struct UnsafeCell<T: ?Sized>(ManuallyDrop<Storage<T>>);

impl<T> UnsafeCell<T> {
    #[track_caller]
    pub const fn new(value: T) -> Self {
        Self(ManuallyDrop::new(Storage::new(value)))
    }

    #[track_caller]
    pub fn into_inner(mut self) -> T {
        self.get_mut();
        // SAFETY: `self` is not dropped, so this is the only owner of the storage.
        unsafe { ManuallyDrop::take(&mut ManuallyDrop::new(self).0) }.value.into_inner()
    }
}

impl<T: ?Sized> UnsafeCell<T> {
    #[track_caller]
    pub fn get(&self) -> *mut T {
        let (id, value, location) =
            (self.0.get_id::<CellHistory>(), self.0.value.get(), Location::caller());
        with_model(|model| model.begin_cell_access(id, ByteRange::new(value), location));
        value
    }

    #[track_caller]
    pub fn get_mut(&mut self) -> &mut T {
        let location = Location::caller();
        try_with_model(|model| {
            model.end_cell_accesses();
            if let Some(id) = self.0.handle.find_id(model).filter(|_| !model.is_cancelled) {
                model.add_exclusive_cell_access(id, location);
            }
        });
        self.0.value.get_mut()
    }
}

impl<T: ?Sized> Drop for UnsafeCell<T> {
    fn drop(&mut self) {
        self.get_mut();
        let (value, size) = (self.0.value.get().cast::<u8>(), size_of_val(&self.0.value));
        // SAFETY: the storage is never used again. The next execution's cell may reuse its memory
        // uninitialized, and a write of the same bytes to it would then go unnoticed.
        unsafe {
            ManuallyDrop::drop(&mut self.0);
            value.write_bytes(0xA5, size);
        }
        ::std::hint::black_box(value);
    }
}

impl<T: Default> Default for UnsafeCell<T> {
    #[track_caller]
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T> From<T> for UnsafeCell<T> {
    #[track_caller]
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T: ?Sized> ::std::fmt::Debug for UnsafeCell<T> {
    fn fmt(&self, formatter: &mut ::std::fmt::Formatter) -> ::std::fmt::Result {
        formatter.debug_struct("UnsafeCell").finish_non_exhaustive()
    }
}
