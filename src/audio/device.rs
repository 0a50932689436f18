//! Opens the default output device, at its native sample rate and format.

use std::sync::Arc;
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Error, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
};

use super::stream_errors::{StreamErrorClassifier, StreamErrorKind};
use super::{CallbackMetrics, Mixer, MixerHandle};

/// About 11 ms. A cue starts in the next buffer, so a larger one adds audible latency to a jump. A
/// smaller one costs CPU: at 256 frames, the wakeups are a third of the game's CPU time.
const BUFFER_FRAME_COUNT: u32 = 512;

/// Called on cpal's thread after a fatal stream error.
pub(super) type FailureCallback = Arc<dyn Fn() + Send + Sync>;

/// An open stream. Dropping it stops playback and closes the device.
pub(super) struct AudioOutput {
    pub mixer_handle: MixerHandle,
    _stream: Stream,
}

/// Opens the default device and starts playback, which can block for a second. Fails if there is no
/// device, its sample format is unsupported, or the stream cannot start.
pub(super) fn open_default_output(
    metrics: &Arc<CallbackMetrics>,
    on_failure: &FailureCallback,
) -> Result<AudioOutput, Error> {
    // Suppresses the many errors that ALSA prints to stderr when there is no sound card.
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();

    let device =
        cpal::default_host().default_output_device().ok_or(ErrorKind::DeviceNotAvailable)?;
    let native_config = device.default_output_config()?;
    let start_typed_stream = match native_config.sample_format() {
        SampleFormat::I8 => start_stream::<i8>,
        SampleFormat::I16 => start_stream::<i16>,
        SampleFormat::I24 => start_stream::<cpal::I24>,
        SampleFormat::I32 => start_stream::<i32>,
        SampleFormat::U8 => start_stream::<u8>,
        SampleFormat::U16 => start_stream::<u16>,
        SampleFormat::U24 => start_stream::<cpal::U24>,
        SampleFormat::U32 => start_stream::<u32>,
        SampleFormat::F32 => start_stream::<f32>,
        SampleFormat::F64 => start_stream::<f64>,
        _ => return Err(ErrorKind::UnsupportedConfig.into()),
    };
    let low_latency_config = StreamConfig {
        buffer_size: BufferSize::Fixed(BUFFER_FRAME_COUNT),
        ..native_config.config()
    };
    // Some devices support only their default buffer size.
    start_typed_stream(&device, low_latency_config, metrics, on_failure)
        .or_else(|_| start_typed_stream(&device, native_config.config(), metrics, on_failure))
}

fn start_stream<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    metrics: &Arc<CallbackMetrics>,
    on_failure: &FailureCallback,
) -> Result<AudioOutput, Error> {
    let channel_count = usize::from(config.channels);
    let (mut mixer, mixer_handle) = Mixer::new(config.sample_rate, channel_count);
    let (data_metrics, error_metrics, on_failure) =
        (metrics.clone(), metrics.clone(), on_failure.clone());
    let on_data = move |buffer: &mut [T], _: &_| {
        let start_time = Instant::now();
        if mixer.fill_buffer(buffer) {
            data_metrics.record_cue_time(start_time);
        }
        let played_time =
            Duration::from_secs((buffer.len() / channel_count) as u64) / config.sample_rate;
        data_metrics.record_callback(start_time.elapsed(), played_time);
    };
    let mut classifier = StreamErrorClassifier { start_time: Instant::now() };
    let on_error = move |error: Error| match classifier.classify_error(error.kind(), Instant::now())
    {
        StreamErrorKind::Underrun => error_metrics.record_underrun(),
        StreamErrorKind::Recoverable => {}
        StreamErrorKind::Fatal => on_failure(),
    };
    let stream = device.build_output_stream(config, on_data, on_error, None)?;
    stream.play()?;
    Ok(AudioOutput { mixer_handle, _stream: stream })
}
