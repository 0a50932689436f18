//! The link from a facade object to its state in the model, and the reset of statics.
//!
//! Constructors are `const`, so an object registers on its first use. One that was registered in
//! an earlier execution has outlived it, and so is a static.

#![allow(unsafe_code, reason = "restoring a static copies the bytes of its constant initializer")]

use std::cell::{Cell, OnceCell, UnsafeCell};
use std::hash::Hasher;
use std::mem::MaybeUninit;
use std::panic::{Location, RefUnwindSafe};

use super::with_model;
use crate::model::{Model, ObjectId, ObjectState};
use crate::operation::SourceLocation;

pub(crate) struct Handle {
    /// The epoch of the execution that it is registered in, and its object there.
    registration: Cell<Option<(u64, ObjectId)>>,
    location: SourceLocation,
}

// SAFETY: it is accessed only inside an execution, whose threads all run on one OS thread.
// Executions that share a static must not overlap, which `Execution::new` documents.
unsafe impl Sync for Handle {}
impl RefUnwindSafe for Handle {}

impl Handle {
    #[track_caller]
    pub(crate) const fn new() -> Self {
        Self { registration: Cell::new(None), location: Location::caller() }
    }

    /// Returns the object, if it is registered in the execution of `model`.
    #[inline]
    pub(crate) fn find_id(&self, model: &Model) -> Option<ObjectId> {
        self.registration.get().filter(|&(epoch, _)| epoch == model.epoch).map(|(_, id)| id)
    }

    /// Returns the object. On its first use in an execution, adds it and calls `initialize`.
    #[inline]
    pub(crate) fn get_id<S: ObjectState + Default>(
        &self,
        initialize: impl FnOnce(&mut S),
    ) -> ObjectId {
        with_model(|model| {
            self.find_id(model).unwrap_or_else(|| {
                let id = model.objects.add::<S>(self.location);
                initialize(model.objects.get_mut(id));
                self.registration.set(Some((model.epoch, id)));
                id
            })
        })
    }

    /// Makes the next use register a new object.
    pub(crate) fn unregister(&mut self) {
        self.registration.set(None);
    }
}

/// A value that starts afresh in each execution, even in a static.
pub(crate) struct Storage<T: ?Sized> {
    pub handle: Handle,
    /// The bytes of `value` at its first use. They are restored only in a static, where they are a
    /// constant, and so own nothing.
    initial_bytes: OnceCell<Box<[MaybeUninit<u8>]>>,
    pub value: UnsafeCell<T>,
}

impl<T> Storage<T> {
    #[track_caller]
    pub(crate) const fn new(value: T) -> Self {
        Self {
            handle: Handle::new(),
            initial_bytes: OnceCell::new(),
            value: UnsafeCell::new(value),
        }
    }
}

impl<T: ?Sized> Storage<T> {
    /// Returns the object. It must be called before each shared access to `value`.
    #[inline]
    pub(crate) fn get_id<S: ObjectState + Default>(&self) -> ObjectId {
        with_model(|model| self.handle.find_id(model)).unwrap_or_else(|| self.register::<S>())
    }

    fn register<S: ObjectState + Default>(&self) -> ObjectId {
        if self.initial_bytes.get().is_none() {
            let ByteRange(bytes) = ByteRange::new(self.value.get());
            // SAFETY: no reference to the value exists before its first use.
            self.initial_bytes.get_or_init(|| unsafe { &*bytes }.into());
        } else {
            // This leaks what the static held, but only once: from now on, each execution that
            // uses it also drops it.
            self.restore_value();
            let destructor: Box<dyn FnOnce() + '_> = Box::new(|| {
                // SAFETY: every thread has ended. If this panics or blocks, the next use restores it.
                unsafe { self.value.get().drop_in_place() };
                self.restore_value();
            });
            // SAFETY: `self` has outlived an execution, so it is in a static.
            let destructor = unsafe {
                std::mem::transmute::<Box<dyn FnOnce() + '_>, Box<dyn FnOnce()>>(destructor)
            };
            with_model(|model| model.static_destructors.push(destructor));
        }
        self.handle.get_id::<S>(|_| {})
    }

    fn restore_value(&self) {
        let bytes = self.initial_bytes.get().expect("the first use saved the bytes");
        // SAFETY: they are a valid constant of this type, and no thread has borrowed the value.
        unsafe {
            self.value.get().cast::<MaybeUninit<u8>>().copy_from(bytes.as_ptr(), bytes.len())
        };
    }
}

/// The bytes of a value, whose hash shows whether it has changed. What it points to is not included.
pub(crate) struct ByteRange(*const [MaybeUninit<u8>]);

impl ByteRange {
    /// `value` must stay allocated for as long as [`Self::compute_hash`] is called.
    pub(crate) fn new<T: ?Sized>(value: *mut T) -> Self {
        // SAFETY: it is allocated now, and `size_of_val` reads only the pointer's metadata.
        Self(std::ptr::slice_from_raw_parts(value.cast(), size_of_val(unsafe { &*value })))
    }

    pub(crate) fn compute_hash(&self) -> u64 {
        let mut hasher = rustc_hash::FxHasher::default();
        // SAFETY: the range is allocated. Rust has no defined way to read padding, so `black_box`
        // hides from the optimizer that any byte may be uninitialized.
        hasher.write(unsafe { &*(std::hint::black_box(self.0) as *const [u8]) });
        hasher.finish()
    }
}
