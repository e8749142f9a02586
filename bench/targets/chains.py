"""Trajectories of chains, with the default statistics. The unit is a step."""

import shlex
import tempfile
from pathlib import Path

import numpy as np

from harness import Target, foata
from rivals import chains

STEPS = 10_000


def markov(states: int, steps: float) -> Target:
    def ours() -> float:
        with tempfile.TemporaryDirectory() as folder:
            matrix = Path(folder) / "matrix.npy"
            np.save(matrix, chains.dense_chain(states))
            command = f"run markov --matrix {shlex.quote(str(matrix))} --steps {STEPS}"
            return foata(command, int(steps / STEPS), STEPS)()

    work = f"Markov chain, {states} states"
    return Target(work, ours, "numba, alias tables, 64 chains", chains.markov_timer(states), 2)


def move_to_front(n: int, requests: float) -> Target:
    command = f"run list --rule move-to-front --n {n} --zipf 1 --steps {STEPS}"
    ours = foata(command, int(requests / STEPS), STEPS)
    return Target(f"move-to-front, n={n}", ours, "numba", chains.move_to_front_timer(n), 4)


TARGETS = [markov(10, 1e9), markov(1000, 4e9), move_to_front(32, 1e9), move_to_front(1000, 1e8)]
