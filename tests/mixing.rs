//! Tests that call the mixer directly, without a device.

use dino_run::internal::audio::{Clips, Mixer};
use rules::{Biome, Cue};

fn mix_samples(mixer: &mut Mixer, sample_count: usize) -> Vec<f32> {
    let mut buffer = vec![0.0; sample_count];
    mixer.fill_buffer(&mut buffer);
    buffer
}

fn compute_max_sample_delta(samples: &[f32]) -> f32 {
    samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
}

#[test]
fn music_lasts_at_least_20_s_and_loops_without_discontinuity() {
    let music = Clips::get_music(Biome::Desert);
    let sample_count = music.samples.len();
    assert!(sample_count >= 20 * music.sample_rate as usize);
    let (mut mixer, handle) = Mixer::new(music.sample_rate, 1);
    handle.set_gains(1.0, 0.0);
    let output = mix_samples(&mut mixer, 2 * sample_count);
    assert_eq!(output[sample_count / 2..sample_count], output[sample_count + sample_count / 2..]);
    assert!(
        compute_max_sample_delta(&output[sample_count - 1..=sample_count])
            <= compute_max_sample_delta(&output[sample_count - 2_000..sample_count])
    );
}

#[test]
fn effect_keeps_duration_at_any_sample_rate_and_uses_only_front_channels() {
    let (_, jump_clip) = &Clips::get_instance().effects[0];
    for (sample_rate, channel_count) in [(44_100, 1), (48_000, 2), (96_000, 6)] {
        let (mut mixer, mut handle) = Mixer::new(sample_rate, channel_count);
        handle.set_gains(0.0, 1.0);
        handle.play_cue(Cue::Jump);
        let output = mix_samples(&mut mixer, sample_rate as usize * channel_count);
        for frame in output.chunks(channel_count) {
            assert!(frame.iter().take(2).all(|&sample| sample == frame[0]));
            assert!(frame.iter().skip(2).all(|&sample| sample == 0.0));
        }
        let seconds = output.iter().rposition(|&sample| sample != 0.0).unwrap() as f32
            / (sample_rate as usize * channel_count) as f32;
        assert!(
            (seconds - jump_clip.samples.len() as f32 / jump_clip.sample_rate as f32).abs() < 0.005
        );
    }
}

#[test]
fn paused_music_fades_to_silence_and_keeps_playback_position() {
    let mix_after_pause = |pause_sample_count: usize| {
        let (mut mixer, handle) = Mixer::new(44_100, 1);
        handle.set_gains(1.0, 1.0);
        mix_samples(&mut mixer, 10_000);
        handle.set_gains(0.0, 1.0);
        assert!(
            mix_samples(&mut mixer, pause_sample_count)[3_000..]
                .iter()
                .all(|&sample| sample == 0.0)
        );
        handle.set_gains(1.0, 1.0);
        mix_samples(&mut mixer, 5_000)
    };
    assert_eq!(mix_after_pause(4_000), mix_after_pause(40_000));
}

#[test]
fn biome_music_change_preserves_playback_position() {
    for biome in &Biome::ALL[1..] {
        let mix_final_samples = |switch_index: usize| {
            let (mut mixer, mut handle) = Mixer::new(44_100, 1);
            handle.set_gains(1.0, 0.0);
            for buffer_index in 0..400 {
                if buffer_index == switch_index {
                    handle.set_music(*biome);
                }
                mix_samples(&mut mixer, 64);
            }
            mix_samples(&mut mixer, 2_000)
        };
        assert!(
            mix_final_samples(100) == mix_final_samples(200)
                && mix_final_samples(100) != mix_final_samples(999)
        );
        let get_duration_seconds = |biome| {
            Clips::get_music(biome).samples.len() as f64
                / f64::from(Clips::get_music(biome).sample_rate)
        };
        assert_eq!(get_duration_seconds(*biome), get_duration_seconds(Biome::Desert));
    }
}

#[test]
fn egg_pitch_rises_with_each_level_of_streak() {
    let measure_five_cycles = |level| {
        let (mut mixer, mut handle) = Mixer::new(48_000, 1);
        handle.set_gains(0.0, 1.0);
        handle.play_cue(Cue::Egg(level));
        let samples = mix_samples(&mut mixer, 4_800);
        let crossings =
            samples.array_windows().enumerate().filter(|&(_, &[old, new])| old < 0.0 && new >= 0.0);
        crossings.map(|(index, _)| index).nth(4).unwrap()
    };
    let periods: Vec<_> =
        (1..=rules::EggStats::MAX_STREAK_LEVEL).map(measure_five_cycles).collect();
    assert!(periods.is_sorted_by(|earlier, later| earlier > later), "{periods:?}");
}
