"""Plays a game on a private display with real keys, and prints its metrics as one JSON line.

    scripts/probe --chromium
    scripts/probe -- target/release/dino-run --mode easy --seed 1

The game must be running by itself after launch, and have crashed 7 s after each start.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from os import geteuid
from pathlib import Path

import numpy as np

from .desktop import AudioSink, Display, read_clock
from .jumping import Samples, find_head, jump_at_random
from .processes import Child, read_cpu_seconds, read_memory_mib, start_process

RESTART_KEY = "Return"
ROUND_SECONDS = 7
# Outlasts the replay, and the audio stream, whose thread's CPU time is lost when it exits.
IDLE_DELAY_SECONDS = 15
TITLE_BAR_HEIGHT = 20


def build_chromium_command(directory: Path, size: str) -> list[str]:
    return [
        "chromium",
        *(["--no-sandbox"] if geteuid() == 0 else []),
        *["--test-type", "--no-first-run", "--disable-quic", "--disable-background-networking"],
        *["--disable-sync", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"],
        f"--user-data-dir={directory}/chromium",
        "--window-size=" + size.replace("x", ","),
        "about:blank",
    ]


def open_chromium_game(display: Display) -> None:
    time.sleep(4)
    subprocess.run(["xdotool", "key", "ctrl+l", "type", "chrome://dino\n"], check=True)
    time.sleep(2)
    display.tap_key("space")


class CpuSampler:
    def __init__(self, session_leader: Child) -> None:
        self.session_leader, self.start_cpu_seconds, self.start_time = (
            session_leader,
            read_cpu_seconds(session_leader),
            read_clock(),
        )

    def compute_percent(self) -> float:
        return (
            (read_cpu_seconds(self.session_leader) - self.start_cpu_seconds)
            / (read_clock() - self.start_time)
            * 100
        )


def compute_percentile_ms(seconds: list[float], percentile: int) -> float | None:
    return round(float(np.percentile(seconds, percentile)) * 1000, 1) if seconds else None


def measure_game(args: argparse.Namespace, stack: ExitStack, directory: Path) -> dict[str, object]:
    display = Display(stack, directory)
    audio_sink = AudioSink(stack, directory) if args.sound else None
    # Without the music, the jump's sound has a detectable start.
    (directory / "dino-run").mkdir()
    (directory / "dino-run/settings.toml").write_text("music = 0\n")
    xdg_environment = {name: str(directory) for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME")}

    launch_time = read_clock()
    command = args.command or build_chromium_command(directory, args.size)
    game = stack.enter_context(start_process(command, xdg_environment))
    first_paint = display.wait_for_first_paint(launch_time)
    if args.chromium:
        open_chromium_game(display)
    time.sleep(1)
    display.move_window_to_corner()
    for key in args.press:
        display.tap_key(key)
    time.sleep(ROUND_SECONDS)
    width, height = display.get_window_size()
    window = display.screen[: height + TITLE_BAR_HEIGHT, :width]

    head, samples, running_cpu, server_cpu = None, Samples(), [], []
    for _ in range(args.rounds + 1):
        display.tap_key(RESTART_KEY)
        round_end = read_clock() + ROUND_SECONDS
        time.sleep(0.3)
        if head is None:
            head = find_head(display, window)
        else:
            sampler, server_sampler = CpuSampler(game), CpuSampler(display.server)
            jump_at_random(display, audio_sink, window, head, samples)
            running_cpu.append(sampler.compute_percent())
            server_cpu.append(server_sampler.compute_percent())
        time.sleep(max(0, round_end - read_clock()))
    if len(samples.key_to_screen) < args.rounds:
        sys.exit(f"only {len(samples.key_to_screen)} jumps were seen in {args.rounds} rounds")

    time.sleep(IDLE_DELAY_SECONDS)
    sampler = CpuSampler(game)
    time.sleep(2)
    idle_cpu = sampler.compute_percent()

    memory = read_memory_mib(game)
    display.tap_key(RESTART_KEY)
    time.sleep(1)
    signal_time = read_clock()
    game.terminate()
    game.wait()
    return {
        "window": f"{width}x{height}",
        "jumps": len(samples.key_to_screen),
        "first_paint_ms": round(first_paint * 1000),
        "key_to_screen_p50_ms": compute_percentile_ms(samples.key_to_screen, 50),
        "key_to_screen_p95_ms": compute_percentile_ms(samples.key_to_screen, 95),
        "key_to_sound_p50_ms": compute_percentile_ms(samples.key_to_sound, 50),
        "frames_per_second": round(1 / float(np.mean(samples.frame_gaps)), 1),
        "frame_gap_p99_ms": compute_percentile_ms(samples.frame_gaps, 99),
        "cpu_percent": round(float(np.median(running_cpu)), 1),
        "x_server_cpu_percent": round(float(np.median(server_cpu)), 1),
        "game_over_cpu_percent": round(idle_cpu, 2),
        "memory_pss_mib": round(memory),
        "exit_ms": round((read_clock() - signal_time) * 1000),
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        "scripts/probe", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--chromium", action="store_true", help="measure chrome://dino")
    parser.add_argument("--size", default="808x391", help="Chromium's window")
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--press", action="append", default=[], help="a key to press first")
    parser.add_argument("--sound", action="store_true", help="give the game a sound device")
    parser.add_argument("command", nargs="*")
    args = parser.parse_args()
    if args.chromium == bool(args.command):
        parser.error("give either --chromium or a command")
    with ExitStack() as stack:
        directory = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        print(json.dumps(measure_game(args, stack, Path(directory))))


main()
