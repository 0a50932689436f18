//! Audio output: clips decoded by hound, mixed into one cpal stream.

mod callback_metrics;
mod clips;
mod device;
mod mixer;
mod player;
mod stream_errors;

pub(crate) use callback_metrics::{CallbackMetrics, CallbackSnapshot};
pub use clips::{Clip, Clips};
pub use mixer::Mixer;
pub(crate) use mixer::MixerHandle;
pub(crate) use player::AudioPlayer;
