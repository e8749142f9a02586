"""Checkpoints, ranks and merges. The unit is a sample, or for a merge a shard."""

import atexit
import functools
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import BUILD, Target, Timer, time_per_unit

FOATA = str(BUILD / "foata")
JOB = [FOATA, "run", "record-biased", "--n", "100", "--theta", "50", "--seed", "1"]
JOB += ["--backend", "cpu", "--threads", "1"]
LOOPBACK = shlex.split("--mca oob_tcp_if_include lo --mca pml ob1 --mca btl self,vader")
SHARDS = 1000


@functools.cache
def folder() -> Path:
    """On the disk of the build, since /tmp may be memory."""
    path = Path(tempfile.mkdtemp(dir=BUILD))
    atexit.register(shutil.rmtree, path)
    return path


def timed(command: list[str], units: float) -> float:
    return time_per_unit(
        lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL), units
    )


def job(samples: float, ranks: int = 1, checkpoint: bool = False) -> Timer:
    def measure() -> float:
        command = [*JOB, "--samples", f"{samples:.0f}"]
        if checkpoint:
            (folder() / "checkpoint").unlink(missing_ok=True)
            command += ["--checkpoint", str(folder() / "checkpoint")]
        if ranks > 1:
            command = ["mpirun", "--allow-run-as-root", *LOOPBACK, "-n", str(ranks), *command]
        return timed(command, samples)

    return measure


@functools.cache
def shards() -> list[str]:
    paths = [str(folder() / f"{k}.json") for k in range(1, SHARDS + 1)]
    for k, path in enumerate(paths, 1):
        timed([*JOB, "--samples", "1e8", "--shard", f"{k}/{SHARDS}", "-o", path], 1)
    return paths


def peak_kibibytes(count: int) -> Timer:
    def measure() -> float:
        # Python's own peak would be counted to a child of its own, so a small program starts it.
        command = ["time", "-f", "%M", FOATA, "merge", *shards()[:count]]
        return float(subprocess.run(command, check=True, capture_output=True).stderr.split()[-1])

    return measure


TARGETS = [
    Target("a run with a checkpoint", job(5e8, checkpoint=True), "without", job(5e8), 0.99),
    Target("a run on two MPI ranks", job(1.5e9, ranks=2), "one process", job(1.5e9), 1.9),
    Target(
        f"a merge of {SHARDS} shards",
        lambda: timed([FOATA, "merge", *shards()], SHARDS),
        "2 s in all",
        lambda: 2e9 / SHARDS,
        1,
    ),
    Target(
        f"the memory of a merge of {SHARDS} shards, in KiB",
        peak_kibibytes(SHARDS),
        "10 shards",
        peak_kibibytes(10),
        0.9,
    ),
]
