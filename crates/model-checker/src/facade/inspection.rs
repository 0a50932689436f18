//! What a lab needs beyond the real libraries: names for objects, and a view from outside.

#![allow(unsafe_code, reason = "a value with no `Debug` bound is identified by its type's name")]

/// Gives an object a name, under which [`Execution::get_objects`](crate::Execution::get_objects)
/// shows its value. It must be called inside an execution.
pub trait Named {
    /// Returns the same object.
    #[must_use]
    fn with_name(self, name: &'static str) -> Self;
}

/// Reads an object without an operation, from outside its execution's threads.
pub trait Peek {
    /// What the object holds.
    type Value;

    /// Returns its current value, even if a thread holds its lock. It must be called inside
    /// [`SteppedExecution::with_observer`](crate::SteppedExecution::with_observer).
    fn peek(&self) -> Self::Value;
}

#[track_caller]
pub(super) fn assert_outside_threads() {
    assert!(
        !crate::executor::is_thread_running(),
        "`peek` was called by a thread, expected an observer"
    );
}

/// Formats the value at a pointer. Its type is erased so that a lock can be unsized.
pub(super) type ErasedFormatter = unsafe fn(*const ()) -> String;

/// Returns a formatter if `T` is a number, a `bool` or a `char`, so that a report can show it.
pub(super) fn get_primitive_formatter<T: ?Sized>() -> Option<ErasedFormatter> {
    macro_rules! match_primitives {
        ($($primitive:ty),*) => {
            match std::any::type_name::<T>() {
                // SAFETY: the name of any other type has a path or a sigil.
                $(stringify!($primitive) => Some(|value| format!("{:?}", unsafe { *value.cast::<$primitive>() })),)*
                _ => None,
            }
        };
    }
    match_primitives!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize, f32, f64, bool, char)
}

pub(super) fn format_primitive<T: ?Sized>(value: &T) -> Option<String> {
    // SAFETY: the formatter is for `T`.
    get_primitive_formatter::<T>().map(|format| unsafe { format(std::ptr::from_ref(value).cast()) })
}
