"""Timing that holds up on a busy machine: the things compared take turns, and medians are kept."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

DEPTHDIE = str(Path(sys.executable).with_name("depthdie"))
IDLE_SECONDS = 20


class Figure(NamedTuple):
    what: str
    measured: float
    baseline: float
    unit: str
    at_most: float  # Times the baseline.

    @property
    def ratio(self):
        return self.measured / self.baseline

    @property
    def holds(self):
        return self.ratio <= self.at_most


def median_ms(*jobs, rounds=31):
    samples = [[] for _ in jobs]
    for _ in range(rounds + 1):
        for job, times in zip(jobs, samples, strict=True):
            started = time.perf_counter()
            job()
            times.append(1000 * (time.perf_counter() - started))
    return [statistics.median(times[1:]) for times in samples]  # The first round warms the caches.


def idle_percent(pid):
    """Of one core."""

    def cpu_seconds():
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    time.sleep(5)  # Start-up is not idling.
    before = cpu_seconds()
    time.sleep(IDLE_SECONDS)
    return 100 * (cpu_seconds() - before) / IDLE_SECONDS


def command(*words, status=0):
    def run():
        done = subprocess.run(words, capture_output=True, text=True)
        assert done.returncode == status, done.stderr

    return run


def verb(encounter, line, status=0):
    return command(DEPTHDIE, "--encounter", encounter, *line.split(), status=status)
