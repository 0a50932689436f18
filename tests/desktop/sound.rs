//! Records the game from a private PulseAudio server, and searches the recording for its clips.

use std::fs::{self, File};
use std::path::PathBuf;

use dino_run::internal::audio::{Clip, Clips};
use rules::{Biome, Cue};

use crate::common::wait_until;
use crate::fixture::{ChildProcess, DesktopFixture};
use crate::screenshot::Screenshot;

/// In Hz. A low rate keeps the search fast.
const RECORDING_SAMPLE_RATE: usize = 11_025;

struct AudioFixture {
    _recorder: ChildProcess,
    server: ChildProcess,
    recording_path: PathBuf,
}

impl AudioFixture {
    /// Starts a server whose only device has `sample_rate` Hz and `channel_count` channels. Blocks
    /// until the recording has samples.
    fn start_server(desktop: &DesktopFixture, sample_rate: u32, channel_count: u32) -> Self {
        let directory = desktop.directory.path();
        let (socket, recording_path) =
            (directory.join("pulse-socket"), directory.join("recording"));
        let alsa_config =
            format!("pcm.!default {{ type pulse server \"unix:{}\" }}\n", socket.display());
        fs::write(directory.join("alsa.conf"), alsa_config).unwrap();
        let _ = fs::remove_file(&socket);
        let sink_options =
            format!("sink_name=n rate={sample_rate} channels={channel_count} norewinds=1");
        let socket_options = format!("socket={} auth-anonymous=1", socket.display());
        let server = ChildProcess::spawn_without_output(
            desktop
                .create_command("pulseaudio")
                .args(["-n", "--exit-idle-time=-1", "--use-pid-file=no"])
                .arg(format!("--load=module-null-sink {sink_options}"))
                .arg(format!("--load=module-native-protocol-unix {socket_options}")),
        );
        wait_until("the PulseAudio socket", || socket.exists());
        let mut parec = desktop.create_command("parec");
        parec
            .arg(format!("--server=unix:{}", socket.display()))
            .arg(format!("--rate={RECORDING_SAMPLE_RATE}"));
        parec.args(["--device=n.monitor", "--channels=1", "--format=s16le", "--latency-msec=20"]);
        let _recorder = ChildProcess::spawn(parec.stdout(File::create(&recording_path).unwrap()));
        let audio = Self { _recorder, server, recording_path };
        wait_until("the first recorded samples", || !audio.read_samples().is_empty());
        audio
    }

    fn read_samples(&self) -> Vec<f32> {
        fs::read(&self.recording_path)
            .unwrap()
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| f32::from(i16::from_le_bytes(bytes)))
            .collect()
    }

    /// Whether any of the first `segment_count` 50 ms segments of `clip` occurs in the recording,
    /// with a normalized correlation above 0.8. One suffices, because CPU load can cause underruns.
    fn has_recorded_clip(&self, clip: &Clip, segment_count: usize) -> bool {
        let downsampling_factor = clip.sample_rate as usize / RECORDING_SAMPLE_RATE;
        let downsampled: Vec<f32> = clip
            .samples
            .chunks(downsampling_factor)
            .map(|chunk| chunk.iter().map(|&sample| f32::from(sample)).sum())
            .collect();
        let compute_dot_product =
            |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        let samples = self.read_samples();
        downsampled.as_chunks::<{ RECORDING_SAMPLE_RATE / 20 }>().0.iter().take(segment_count).any(
            |segment| {
                let energy = compute_dot_product(segment, segment);
                samples.windows(segment.len()).any(|window| {
                    compute_dot_product(window, segment)
                        > 0.8 * (energy * compute_dot_product(window, window)).sqrt()
                })
            },
        )
    }

    fn has_recorded_cue(&self, cue: Cue) -> bool {
        self.has_recorded_clip(
            &Clips::get_instance().effects.iter().find(|(clip_cue, _)| *clip_cue == cue).unwrap().1,
            2,
        )
    }

    fn has_open_stream(&self, desktop: &DesktopFixture) -> bool {
        let server_option =
            format!("--server=unix:{}", desktop.directory.path().join("pulse-socket").display());
        let streams = desktop
            .create_command("pactl")
            .args([&server_option, "list", "short", "sink-inputs"])
            .output();
        !streams.unwrap().stdout.is_empty()
    }

    fn wait_for_music(&self) {
        wait_until("the music in the recording", || {
            self.has_recorded_clip(Clips::get_music(Biome::Desert), 12)
        });
    }
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn audio_output_contains_music_and_jump_and_hit_cues() {
    let desktop = DesktopFixture::new();
    let audio = AudioFixture::start_server(&desktop, 48_000, 2);
    let game = desktop.start_game("--seed 1");
    audio.wait_for_music();
    assert!(!audio.has_recorded_cue(Cue::Jump) && !audio.has_recorded_cue(Cue::Hit));
    desktop.run_xdotool("key Return keydown space");
    game.wait_for_screen("a jump", |screenshot| {
        screenshot.find_dinosaur().is_some_and(|pose| pose.height > 60)
    });
    desktop.run_xdotool("keyup space");
    game.wait_for_screen("the game-over screen", Screenshot::is_game_over);
    wait_until("the jump cue in the recording", || audio.has_recorded_cue(Cue::Jump));
    wait_until("the hit cue in the recording", || audio.has_recorded_cue(Cue::Hit));
    assert!(!audio.has_recorded_cue(Cue::WarnJump), "warning tones are off by default");
    assert_eq!(game.read_stderr(), "");
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn music_pitch_is_correct_at_each_sample_rate_in_mono_and_stereo() {
    for (sample_rate, channel_count) in [(44_100, 1), (44_100, 2), (48_000, 1), (48_000, 2)] {
        let desktop = DesktopFixture::new();
        let audio = AudioFixture::start_server(&desktop, sample_rate, channel_count);
        let _game = desktop.start_game("");
        audio.wait_for_music();
    }
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn audio_resumes_after_killed_server_restarts() {
    let desktop = DesktopFixture::new();
    fs::write(desktop.get_data_directory().join("settings.toml"), "warning_tones = true").unwrap();
    let mut audio = AudioFixture::start_server(&desktop, 48_000, 2);
    let game = desktop.start_game("--mode hard --autopilot");
    audio.wait_for_music();
    audio.server.0.kill().unwrap();
    drop(audio);
    wait_until("the device error on stderr", || game.read_stderr().contains("no sound device"));
    game.wait_for_points();

    let audio = AudioFixture::start_server(&desktop, 44_100, 2);
    audio.wait_for_music();
    wait_until("a warning tone in the recording", || audio.has_recorded_cue(Cue::WarnJump));
    assert_eq!(game.read_stderr().lines().count(), 1, "{}", game.read_stderr());
    game.close_window();
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn audio_stream_closes_on_minimize_and_reopens_on_restore() {
    let desktop = DesktopFixture::new();
    let audio = AudioFixture::start_server(&desktop, 48_000, 2);
    let game = desktop.start_game("");
    wait_until("the audio stream to open", || audio.has_open_stream(&desktop));
    desktop.run_xdotool(&format!("windowminimize --sync {}", game.window_id));
    wait_until("the audio stream to close", || !audio.has_open_stream(&desktop));
    desktop.run_xdotool(&format!("windowactivate --sync {}", game.window_id));
    wait_until("the audio stream to reopen", || audio.has_open_stream(&desktop));
    assert_eq!(game.read_stderr(), "");
}
