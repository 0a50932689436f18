//! Thread-locals. Every coroutine would share a real one, so the model keeps a list for each thread.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::executor::with_model;

#[doc(hidden)]
#[macro_export]
macro_rules! facade_thread_local {
    ($($(#[$attribute:meta])* $visibility:vis static $name:ident: $type:ty = $initializer:expr);* $(;)?) => {$(
        $(#[$attribute])*
        $visibility static $name: $crate::facade::std::thread::LocalKey<$type> =
            $crate::facade::std::thread::LocalKey::new(|| $initializer);
    )*};
}

/// Its address identifies it.
pub struct LocalKey<T: 'static> {
    initialize: fn() -> T,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AccessError;

impl<T> LocalKey<T> {
    #[doc(hidden)]
    pub const fn new(initialize: fn() -> T) -> Self {
        Self { initialize }
    }

    pub fn try_with<R>(&'static self, action: impl FnOnce(&T) -> R) -> Result<R, AccessError> {
        let address = std::ptr::from_ref(self).addr();
        let entry = with_model(|model| {
            model.get_current_thread().locals.iter().find(|(key, _)| *key == address).cloned()
        });
        let (_, value) = entry.unwrap_or_else(|| {
            let entry = (address, Some(Rc::new((self.initialize)()) as Rc<dyn Any>));
            with_model(|model| model.get_current_thread().locals.push(entry.clone()));
            entry
        });
        Ok(action(value.ok_or(AccessError)?.downcast_ref().expect("a key has one type")))
    }

    #[track_caller]
    pub fn with<R>(&'static self, action: impl FnOnce(&T) -> R) -> R {
        self.try_with(action).expect("a thread-local was accessed during or after its destruction")
    }
}

/// The shortcuts that `Cell` and `RefCell` have in common.
macro_rules! impl_cell_methods {
    ($($cell:ident),*) => {$(
        impl<T> LocalKey<$cell<T>> {
            pub fn set(&'static self, value: T) {
                self.replace(value);
            }

            pub fn replace(&'static self, value: T) -> T {
                self.with(|cell| cell.replace(value))
            }

            pub fn take(&'static self) -> T
            where
                T: Default,
            {
                self.with($cell::take)
            }
        }
    )*};
}

impl_cell_methods!(Cell, RefCell);

impl<T: Copy> LocalKey<Cell<T>> {
    pub fn get(&'static self) -> T {
        self.with(Cell::get)
    }

    pub fn update(&'static self, change: impl FnOnce(T) -> T) {
        self.with(|cell| cell.update(change));
    }
}

impl<T> LocalKey<RefCell<T>> {
    pub fn with_borrow<R>(&'static self, action: impl FnOnce(&T) -> R) -> R {
        self.with(|cell| action(&cell.borrow()))
    }

    pub fn with_borrow_mut<R>(&'static self, action: impl FnOnce(&mut T) -> R) -> R {
        self.with(|cell| action(&mut cell.borrow_mut()))
    }
}
