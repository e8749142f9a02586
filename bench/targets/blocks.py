"""The chains on three blocks. The unit is a step, or an event."""

from harness import Target, foata
from rivals import blocks

STEPS = 10_000


def up_down(n: int) -> Target:
    ours = foata(f"run up-down --n {n} --blocks 2,3,5 --steps {STEPS}", 300_000, STEPS)
    rival = blocks.up_down_timer(n, STEPS, 100)
    return Target(f"up-down, n={n}", ours, "numba, 256 trajectories in vectors", rival, 2)


TARGETS = [
    up_down(1000),
    up_down(1_000_000),
    Target(
        "birth-death, n=1000",
        foata("run birth-death --blocks 200,300,500 --time 5 --stats size", 50_000, STEPS),
        "numba",
        blocks.birth_death_timer(1000, 5, 10_000),
        2,
    ),
]
