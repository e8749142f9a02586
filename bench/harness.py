"""Timing for the speed targets. A timer is a function that returns nanoseconds per unit of work."""

import json
import shlex
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

BUILD = Path(__file__).resolve().parent.parent / "build"

Reals = NDArray[np.float64]
Timer = Callable[[], float]


@dataclass(frozen=True)
class Target:
    work: str
    ours: Timer
    rival_name: str
    rival: Timer
    ratio: float  # the rival's time over ours must reach this


def time_per_unit(work: Callable[[], object], units: float) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1e9 / units


def check_mean(values: NDArray[Any], exact: float) -> None:
    if not abs(values.mean() - exact) <= 5 * values.std(ddof=1) / len(values) ** 0.5:
        raise RuntimeError(f"a rival is wrong: its mean is {values.mean()}, not {exact}")


def checked_timer(simulate: Callable[[], Reals], exact: float, units: float) -> Timer:
    """The best of three runs, after checking the mean of a first."""

    def measure() -> float:
        check_mean(simulate(), exact)
        return min(time_per_unit(simulate, units) for _ in range(3))

    return measure


def foata(arguments: str, samples: int, units_each: float, threads: int = 1) -> Timer:
    """The whole program on the CPU, from start to exit. Samples go to memory and no further."""
    command = [str(BUILD / "foata"), *shlex.split(arguments), "--samples", str(samples)]
    command += ["--seed", "1", "--backend", "cpu", "--threads", str(threads)]
    if command[1] == "sample":
        command += ["--format", "npy"]
    return lambda: time_per_unit(
        lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL), samples * units_each
    )


def mean_from_foata(model: str, statistic: str, samples: int) -> float:
    """For checking a rival where no formula gives the mean."""
    command = [str(BUILD / "foata"), "run", *shlex.split(model), "--stats", statistic, "--json"]
    command += ["--samples", str(samples)]
    result = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return float(result["statistics"][statistic]["mean"])


def cpp_benchmark(program: str, name: str) -> Timer:
    """A Google Benchmark that counts its items."""

    def measure() -> float:
        command = [str(BUILD / program), f"--benchmark_filter=^{name}$", "--benchmark_format=json"]
        report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        return 1e9 / float(report["benchmarks"][0]["items_per_second"])

    return measure
