"""Finds the dinosaur on the screen, makes it jump, and measures the latency."""

import random
import sys
import time
from dataclasses import dataclass, field

import numpy as np

from .desktop import AudioSink, Display, Pixels, read_clock

JUMP_KEY = "space"
# Neither game's first obstacle comes this soon.
CLEAR_SECONDS = 2.5
POLL_SECONDS = 0.0004
# Changes closer together than this are one frame arriving in parts.
TEAR_SECONDS = 0.003
BLOCK_SIZE = 6
MAX_POSE_COUNT = 4


@dataclass
class Head:
    """A live view of a small block of the screen, and how it looks with the feet on the ground."""

    block: Pixels
    ground_poses: set[bytes]

    def is_grounded(self) -> bool:
        return self.block.tobytes() in self.ground_poses


@dataclass
class Samples:
    key_to_screen: list[float] = field(default_factory=list)
    key_to_sound: list[float] = field(default_factory=list)
    frame_gaps: list[float] = field(default_factory=list)


def find_head(display: Display, window: Pixels) -> Head:
    """Looks for a block with vertical detail that has few poses in a run, and leaves in a jump."""
    left = window[:, : window.shape[1] // 4]
    screenshots = []
    for _ in range(60):
        screenshots.append(left.copy())
        time.sleep(0.018)
    display.send_key(JUMP_KEY, down=True)
    time.sleep(0.25)
    jumping = left.copy()
    display.send_key(JUMP_KEY, down=False)

    is_changed_by_jump = np.all(np.array(screenshots) != jumping, axis=0)
    detail = (screenshots[0] != np.roll(screenshots[0], 1, 0)) & is_changed_by_jump
    candidates = []
    for y in range(0, left.shape[0] - BLOCK_SIZE, 2):
        for x in range(0, left.shape[1] - BLOCK_SIZE, 2):
            block = np.s_[y : y + BLOCK_SIZE, x : x + BLOCK_SIZE]
            if detail[block].any() and is_changed_by_jump[block].mean() > 0.6:
                poses = {screenshot[block].tobytes() for screenshot in screenshots}
                candidates.append((len(poses), -int(detail[block].sum()), Head(left[block], poses)))
    best = min(candidates, key=lambda candidate: candidate[:2], default=None)
    if best is None or best[0] > MAX_POSE_COUNT:
        sys.exit("found no dinosaur that jumps")
    return best[2]


def jump_at_random(
    display: Display, audio_sink: AudioSink | None, window: Pixels, head: Head, samples: Samples
) -> None:
    rows = window[::4]
    previous_rows = rows.copy()
    frame_times: list[float] = []
    press_time = release_time = pending_frame_since = pending_sound_since = None
    end = read_clock() + CLEAR_SECONDS
    while (time_now := read_clock()) < end:
        if not np.array_equal(rows, previous_rows):
            previous_rows = rows.copy()
            if not frame_times or time_now - frame_times[-1] > TEAR_SECONDS:
                frame_times.append(time_now)
        if audio_sink:
            audio_sink.poll_audio()
            if pending_sound_since and audio_sink.last_sound_time > pending_sound_since:
                samples.key_to_sound.append(audio_sink.last_sound_time - pending_sound_since)
                pending_sound_since = None
        if pending_frame_since:
            if not head.is_grounded():
                samples.key_to_screen.append(read_clock() - pending_frame_since)
                pending_frame_since, release_time = None, time_now + 0.1
        elif release_time:
            if time_now > release_time:
                display.send_key(JUMP_KEY, down=False)
                release_time = None
        elif not head.is_grounded():
            press_time = None
        elif press_time is None:
            press_time = time_now + random.uniform(0.1, 0.2)
        elif press_time < time_now < end - 0.3:
            press_time, pending_frame_since = None, read_clock()
            display.send_key(JUMP_KEY, down=True)
            # A sound can be timed only out of silence.
            is_silent = audio_sink and audio_sink.last_sound_time < time_now - 0.02
            pending_sound_since = pending_frame_since if is_silent else None
        time.sleep(POLL_SECONDS)
    display.send_key(JUMP_KEY, down=False)
    samples.frame_gaps += np.diff(frame_times).tolist()
