"""Trajectories of chains, with the default statistics. The unit is a step.

For a hitting time it is a trajectory, and for exact answers all of them.
"""

import shlex
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from harness import BUILD, Reals, Target, Timer, foata, mean_from_foata, time_per_unit
from rivals import chains

STEPS = 10_000


def on_chain(chain: Callable[[], Reals], timer_for: Callable[[str], Timer]) -> Timer:
    def measure() -> float:
        with tempfile.TemporaryDirectory() as folder:
            matrix = Path(folder) / "matrix.npy"
            np.save(matrix, chain())
            return timer_for(f"markov --matrix {shlex.quote(str(matrix))}")()

    return measure


def on_dense_chain(states: int, timer_for: Callable[[str], Timer]) -> Timer:
    return on_chain(partial(chains.dense_chain, states), timer_for)


def run_markov(states: int, options: str, samples: float, units_each: float) -> Timer:
    return on_dense_chain(
        states, lambda model: foata(f"run {model} {options}", int(samples), units_each)
    )


def markov(states: int, steps: float) -> Target:
    ours = run_markov(states, f"--steps {STEPS}", steps / STEPS, STEPS)
    work = f"Markov chain, {states} states"
    return Target(work, ours, "numba, alias tables, 64 chains", chains.markov_timer(states), 2)


def lone_trajectory(name: str, chain: Callable[[], Reals], steps: float = 5e8) -> Target:
    ours = on_chain(chain, lambda model: foata(f"run {model} --steps {steps}", 1, steps))
    return Target(f"one trajectory, {name}", ours, "numba", chains.lone_timer(chain), 2)


def hitting_time(states: int, samples: float) -> Target:
    ours = run_markov(states, f"--steps 1e9 --target {states} --stats hitting_time", samples, 1)
    work = f"hitting time, {states} states"
    return Target(work, ours, "numba, alias tables, 64 chains", chains.hitting_timer(states), 2)


def exact_answers(states: int) -> Target:
    """Both sides use every core."""

    def timer_for(model: str) -> Timer:
        command = [str(BUILD / "foata"), "exact", *shlex.split(model)]
        solve = partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL)
        return partial(time_per_unit, solve, 1)

    ours = on_dense_chain(states, timer_for)
    return Target(f"exact answers, {states} states", ours, "SciPy", chains.exact_timer(states), 1)


def move_to_front(n: int, requests: float) -> Target:
    command = f"run list --rule move-to-front --n {n} --zipf 1 --steps {STEPS}"
    ours = foata(command, int(requests / STEPS), STEPS)
    return Target(f"move-to-front, n={n}", ours, "numba", chains.move_to_front_timer(n), 4)


def transposition(n: int, steps: int = STEPS) -> Target:
    model = f"list --rule transpose --n {n} --zipf 1 --steps {steps}"
    ours = foata(f"run {model}", 240_000_000 // steps, steps)
    rival = chains.transpose_timer(n, steps, partial(mean_from_foata, model, "cost", 4800))
    return Target(f"transposition, n={n}, {steps} steps", ours, "numba, 64 lists", rival, 2)


TARGETS = [
    markov(10, 1e9),
    markov(1000, 4e9),
    *(lone_trajectory(f"{n} states", partial(chains.dense_chain, n)) for n in (10, 1000)),
    lone_trajectory("period 3", chains.periodic_chain),
    lone_trajectory("a line of 300 states", partial(chains.walk_on_line, 300)),
    hitting_time(10, 3e7),
    hitting_time(100, 1e7),
    hitting_time(1000, 2e6),
    exact_answers(1000),
    move_to_front(32, 1e9),
    move_to_front(100, 1e8),
    move_to_front(1000, 1e8),
    *(transposition(n) for n in (10, 100, 1000)),
    transposition(64, 4000),
]
