//! `std`, with its threads, its synchronization and its sources of nondeterminism replaced.

pub mod cell;
pub mod collections;
pub mod sync;
pub mod thread;
pub mod time;

pub use ::std::*;

pub use crate::facade_thread_local as thread_local;

/// The real preludes, with the facade's `thread_local!`.
pub mod prelude {
    macro_rules! define_preludes {
        ($($edition:ident),*) => {$(
            pub mod $edition {
                pub use ::std::prelude::$edition::*;

                pub use $crate::facade_thread_local as thread_local;
            }
        )*};
    }

    define_preludes!(v1, rust_2021, rust_2024);
}

pub mod hash {
    pub use ::std::hash::*;

    /// Has no random seed, so that a replay iterates over a map in the same order.
    pub type RandomState = BuildHasherDefault<DefaultHasher>;
}

/// Tells the model which panics are caught. The hook is the checker's, so a program's is ignored.
pub mod panic {
    pub use ::std::panic::*;

    use crate::executor::{catch_panic, with_model};
    use crate::model::thread::PROPAGATED_PANIC_MARKER;

    type Hook = Box<dyn Fn(&PanicHookInfo<'_>) + Send + Sync>;

    pub fn catch_unwind<F: FnOnce() -> R + UnwindSafe, R>(action: F) -> ::std::thread::Result<R> {
        catch_panic(action)
            .inspect_err(|_| _ = with_model(|model| model.handle_panic(model.current_thread)))
    }

    pub fn resume_unwind(payload: Box<dyn ::std::any::Any + Send>) -> ! {
        with_model(|model| {
            model.record_panic(format!("with the payload {PROPAGATED_PANIC_MARKER}"))
        });
        ::std::panic::resume_unwind(payload)
    }

    pub fn set_hook(_hook: Hook) {}

    pub fn take_hook() -> Hook {
        Box::new(|_| {})
    }
}

/// Ending the process would skip the rest of the program and of the search, so it is a failure.
pub mod process {
    pub use ::std::process::*;

    use crate::FailureKind;
    use crate::executor::fail_execution;
    use crate::source::format_location;

    #[track_caller]
    pub fn exit(code: i32) -> ! {
        fail_with_call(&format!("exit({code})"))
    }

    #[track_caller]
    pub fn abort() -> ! {
        fail_with_call("abort()")
    }

    #[track_caller]
    fn fail_with_call(call: &str) -> ! {
        let location = ::std::panic::Location::caller();
        let location = format_location(location);
        fail_execution(
            FailureKind::Exit,
            format!("the program calls `process::{call}` at {location}, before `main` returns"),
        )
    }
}
