"""Child processes, and their CPU time and memory."""

import contextlib
import os
import signal
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

Child = subprocess.Popen[bytes]


@contextlib.contextmanager
def start_process(
    command: Sequence[str], env: Mapping[str, str] | None = None, stdout: int = subprocess.DEVNULL
) -> Iterator[Child]:
    """Runs a command in a session of its own, and ends the whole session afterwards."""
    child = subprocess.Popen(
        command,
        start_new_session=True,
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
        env={**os.environ, **(env or {})},
    )
    try:
        yield child
    finally:
        for stop_signal in (signal.SIGTERM, signal.SIGKILL):
            with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(child.pid, stop_signal)
                child.wait(3)


def iter_session_processes(session_leader: Child) -> Iterator[Path]:
    for entry in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if os.getsid(int(entry.name)) == session_leader.pid:
                yield entry


def read_cpu_seconds(session_leader: Child) -> float:
    total = 0
    for entry in iter_session_processes(session_leader):
        for task in entry.glob("task/*/schedstat"):
            with contextlib.suppress(OSError):
                total += int(task.read_text().split()[0])
    return total / 1e9


def read_memory_mib(session_leader: Child) -> float:
    """Proportional set size, so that shared pages count once."""
    total = 0
    for entry in iter_session_processes(session_leader):
        with contextlib.suppress(OSError, IndexError):
            total += int((entry / "smaps_rollup").read_text().split("Pss:")[1].split()[0])
    return total / 1024
