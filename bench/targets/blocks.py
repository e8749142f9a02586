"""The chains on blocks. The unit is a step, an event, or a block that leaps."""

from harness import Target, foata
from rivals import blocks

STEPS = 10_000
IN_VECTORS = "numba, 256 trajectories in vectors"


def up_down(n: int, steps: int = STEPS, sampler: str = "auto") -> Target:
    command = f"run up-down --n {n} --blocks 2,3,5 --steps {steps} --sampler {sampler}"
    ours = foata(command, 300_000 * STEPS // steps, steps)
    rival = blocks.up_down_timer(n, steps, 100 * STEPS // steps)
    work = f"up-down, n={n}" + ("" if sampler == "auto" else f", by {sampler}")
    return Target(work, ours, IN_VECTORS, rival, 2)


def equal_blocks(n: int, k: int, weight: int, steps: int) -> Target:
    command = f"run up-down --n {n} --k {k} --weights {weight} --steps {steps}"
    rival = blocks.equal_blocks_timer(n, k, weight, steps, max(50 * STEPS // steps, 1))
    work = f"up-down, n={n}, {k} blocks of weight {weight}, {steps} steps"
    name = IN_VECTORS if k <= blocks.MOST_CUTS else "numba"
    return Target(work, foata(command, 200_000 * STEPS // steps, steps), name, rival, 2)


def birth_death(n: int) -> Target:
    events = 10 * n
    command = f"run birth-death --n {n} --blocks 2,3,5 --time 5 --stats size --sampler steps"
    ours = foata(command, 500_000_000 // events, events)
    rival = blocks.birth_death_timer(n, 5, 100_000_000 // events)
    return Target(f"birth-death, n={n}", ours, "numba", rival, 2)


def equal_poissonized_blocks(n: int, k: int) -> Target:
    events = 10 * n
    command = f"run birth-death --n {n} --k {k} --time 5 --sampler steps"
    ours = foata(command, 200_000_000 // events, events)
    rival = blocks.birth_death_by_points_timer(n, k, 5, 50_000_000 // events)
    return Target(f"birth-death, n={n}, {k} blocks", ours, "numba", rival, 2)


def leaps(n: int, k: int, weight: float) -> Target:
    command = f"run birth-death --n {n} --k {k} --weights {weight} --time 5"
    work = f"birth-death in one leap, n={n}, {k} blocks of weight {weight}"
    rival = blocks.leap_timer(n // k, weight, 5)
    return Target(work, foata(command, 20_000_000 // k, k), "NumPy", rival, 2)


TARGETS = [
    up_down(30, 450),
    up_down(1000),
    up_down(1000, sampler="steps"),
    up_down(1_000_000),
    equal_blocks(1000, 5, 1, 2000),
    equal_blocks(1000, 8, 0, STEPS),
    equal_blocks(1000, 20, 0, 2048),
    equal_blocks(1000, 20, 0, 102_400),
    birth_death(10),
    birth_death(1000),
    equal_poissonized_blocks(1000, 8),
    equal_poissonized_blocks(10_000, 1000),
    leaps(1200, 3, 0),
    leaps(10_000, 1000, 0.5),
]
