//! A blocking iterator over gamepad events, which recovers from empty reads and panics in gilrs.

use std::collections::BTreeSet;
use std::iter;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use crossbeam_channel::after;
use gilrs::{EventType, GilrsBuilder};

/// The number of consecutive panics after which reading stops.
const MAX_PANIC_COUNT: u32 = 5;
/// While a gamepad is disconnecting, every read returns `None` immediately. This delay prevents a
/// busy loop. Stick jitter also causes empty reads, so it must be too short to perceive.
const RETRY_DELAY: Duration = Duration::from_millis(5);
const EMPTY_READS_PER_DELAY: usize = 100;

/// Yields each event with its gamepad ID. `next` blocks until there is an event.
pub(crate) type GamepadEvents = Box<dyn Iterator<Item = (usize, EventType)> + Send>;

/// Returns the events of all gamepads, including those connected later. If gilrs fails to
/// initialize, the iterator ends after one no-op event.
pub(crate) fn open_system_gamepads() -> GamepadEvents {
    let open_gilrs = || {
        // Force feedback would start a thread that wakes twenty times a second.
        let mut gilrs = GilrsBuilder::new().with_force_feedback(false).build().ok()?;
        Some(move || gilrs.next_event_blocking(None).map(|event| (event.id.into(), event.event)))
    };
    // The first event is a no-op. It gives the thread an initial turn, like every other actor.
    Box::new(iter::once((0, EventType::Dropped)).chain(read_gamepad_events(open_gilrs)))
}

/// Yields the events of the reader that `open_reader` returns, blocking until each is available.
/// `open_reader` is called on the first read, so that device enumeration does not delay the window,
/// and again after each panic. The iterator ends only if `open_reader` returns `None`, or after
/// `MAX_PANIC_COUNT` panics with no button press or axis change between them.
pub fn read_gamepad_events<R: FnMut() -> Option<(usize, EventType)>>(
    mut open_reader: impl FnMut() -> Option<R>,
) -> impl Iterator<Item = (usize, EventType)> {
    let (mut reader, mut panic_count) = (None, 0);
    let mut active_gamepads = BTreeSet::new();
    iter::from_fn(move || {
        loop {
            // A panic may have lost a release, so each active gamepad is reported as disconnected.
            if reader.is_none()
                && let Some(gamepad_id) = active_gamepads.pop_first()
            {
                return Some((gamepad_id, EventType::Disconnected));
            }
            if panic_count == MAX_PANIC_COUNT {
                return None;
            }
            // The closure takes the reader, so a panic drops it and no inconsistent state is
            // reused.
            let result = catch_unwind(AssertUnwindSafe(|| {
                let mut read_event = reader.take().or_else(&mut open_reader)?;
                let event = wait_for_event(&mut read_event);
                reader = Some(read_event);
                Some(event)
            }));
            let Ok(event) = result else {
                panic_count += 1;
                continue;
            };
            if let Some((gamepad_id, EventType::ButtonPressed(..) | EventType::AxisChanged(..))) =
                event
            {
                active_gamepads.insert(gamepad_id);
                panic_count = 0;
            }
            return event;
        }
    })
}

fn wait_for_event<T>(mut read_event: impl FnMut() -> Option<T>) -> T {
    loop {
        if let Some(event) = (0..EMPTY_READS_PER_DELAY).find_map(|_| read_event()) {
            return event;
        }
        let _ = after(RETRY_DELAY).recv();
    }
}
