"""A private X server whose screen is an array, and a private sound server."""

import ctypes
import mmap
import os
import struct
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .processes import start_process

WIDTH, HEIGHT = 1920, 1080
Pixels = NDArray[np.uint32]
read_clock = time.perf_counter


class Display:
    def __init__(self, stack: ExitStack, directory: Path) -> None:
        options = f"-displayfd 1 -screen 0 {WIDTH}x{HEIGHT}x24 -nolisten tcp -noreset -fbdir"
        command = ["Xvfb", *options.split(), str(directory)]
        self.server = stack.enter_context(start_process(command, stdout=subprocess.PIPE))
        assert self.server.stdout
        os.environ["DISPLAY"] = ":" + self.server.stdout.readline().decode().strip()
        os.environ.pop("WAYLAND_DISPLAY", None)
        stack.enter_context(start_process(["openbox"]))

        # Xvfb keeps its screen in an XWD file: a header, a color map, and then the pixels.
        with (directory / "Xvfb_screen0").open("rb") as file:
            dump = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        header = struct.unpack(">25I", dump[:100])
        pixels = np.frombuffer(dump, np.uint32, WIDTH * HEIGHT, header[0] + 12 * header[19])
        self.screen: Pixels = pixels.reshape(HEIGHT, WIDTH)

        self.x11, self.xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self.x11.XOpenDisplay.restype = ctypes.c_void_p
        self.connection = ctypes.c_void_p(self.x11.XOpenDisplay(None))
        time.sleep(1)

    def send_key(self, name: str, *, down: bool) -> None:
        symbol = ctypes.c_ulong(self.x11.XStringToKeysym(name.encode()))
        code = self.x11.XKeysymToKeycode(self.connection, symbol) & 0xFF
        self.xtest.XTestFakeKeyEvent(self.connection, code, int(down), 0)
        self.x11.XFlush(self.connection)

    def tap_key(self, name: str) -> None:
        self.send_key(name, down=True)
        time.sleep(0.03)
        self.send_key(name, down=False)

    def wait_for_first_paint(self, start_time: float) -> float:
        """Returns the seconds from `start_time` until the screen has content."""
        while np.count_nonzero(self.screen[::12, ::12] & 0xFFFFFF) < 800:
            if read_clock() - start_time > 30:
                sys.exit("nothing was drawn in 30 s")
            time.sleep(0.002)
        return read_clock() - start_time

    def move_window_to_corner(self) -> None:
        subprocess.run(["xdotool", "getactivewindow", "windowmove", "0", "0"], check=True)
        time.sleep(0.5)

    def get_window_size(self) -> tuple[int, int]:
        command = ["xdotool", "getactivewindow", "getwindowgeometry", "--shell"]
        geometry = dict(
            line.split("=") for line in subprocess.check_output(command, text=True).split()
        )
        return int(geometry["WIDTH"]), int(geometry["HEIGHT"])


class AudioSink:
    """A PulseAudio null sink, which ALSA's default device leads to, and a recorder on it."""

    def __init__(self, stack: ExitStack, directory: Path) -> None:
        socket, config = directory / "sound-socket", directory / "alsa.conf"
        config.write_text(f'pcm.!default {{ type pulse server "unix:{socket}" }}\n')
        os.environ["ALSA_CONFIG_PATH"] = str(config)
        server = [
            *["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no"],
            "--load=module-null-sink sink_name=n norewinds=1",
            f"--load=module-native-protocol-unix socket={socket} auth-anonymous=1",
        ]
        stack.enter_context(
            start_process(server, {"HOME": str(directory), "XDG_RUNTIME_DIR": str(directory)})
        )
        time.sleep(2)
        options = "--device=n.monitor --channels=1 --rate=8000 --format=s16le --latency-msec=4"
        command = ["parec", f"--server=unix:{socket}", *options.split()]
        recorder = stack.enter_context(start_process(command, stdout=subprocess.PIPE))
        assert recorder.stdout
        self.recording = recorder.stdout
        os.set_blocking(self.recording.fileno(), False)
        self.last_sound_time = 0.0

    def poll_audio(self) -> None:
        if any(self.recording.read() or b""):
            self.last_sound_time = read_clock()
