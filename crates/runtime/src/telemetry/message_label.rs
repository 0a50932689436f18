//! One-line descriptions of messages, created only for a visible overlay or a trace.

use std::time::Instant;

/// What the overlay and the trace show for one message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MessageLabel {
    /// A single line that summarizes the contents.
    pub text: String,
    /// The number of the tick that the message belongs to, if any.
    pub tick: Option<u64>,
    /// `Some` if the message is a step in the handling of a key press.
    pub latency_marker: Option<LatencyMarker>,
}

/// A message's role in the handling of a key press, from which the overlay measures input latency.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LatencyMarker {
    /// The input event itself.
    KeyPress {
        /// When the input was read from the OS.
        press_time: Instant,
    },
    /// The request for the frame that shows the key's effect.
    Redraw {
        /// The `press_time` of the matching `KeyPress`.
        press_time: Instant,
    },
    /// The request for the key's sound effect.
    AudioCue,
}

/// A type that a channel can carry.
///
/// The orphan rule forbids a program from implementing this trait for a third crate's type,
/// unless the trait has one of the program's own types as a parameter. `Marker` is that type.
pub trait LabeledMessage<Marker = ()> {
    /// Describes this message. It runs on the sender's thread, before the message is enqueued.
    fn create_label(&self) -> MessageLabel;
}

impl MessageLabel {
    /// Creates a label with no tick and no latency marker.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), tick: None, latency_marker: None }
    }
}

impl<Marker, T: LabeledMessage<Marker>> LabeledMessage<Marker> for Box<T> {
    fn create_label(&self) -> MessageLabel {
        T::create_label(self)
    }
}

impl LabeledMessage for i32 {
    fn create_label(&self) -> MessageLabel {
        MessageLabel::new(self.to_string())
    }
}
