"""Paths of the diffusions, with the default statistics. The unit is a step of one path."""

from harness import Target, Timer, foata
from rivals import diffusions
from rivals.diffusions import STEPS, timer

LENGTH = 0.001


def ours(model: str, length: float, paths: float) -> Timer:
    return foata(f"run {model} --time {STEPS * length} --steps {STEPS}", int(paths), STEPS)


def wright_fisher(length: float) -> Target:
    steps = ours("wright-fisher --start 2,3,5 --weights 1", length, 3e5)
    rival = diffusions.wright_fisher_timer(length)
    return Target(f"Wright-Fisher, 3 blocks, steps of {length}", steps, "numba", rival, 2)


BESQ = ours("besq --dimension 0", LENGTH, 3e6)

TARGETS = [
    Target(
        "BESQ(0)",
        BESQ,
        "NumPy, Poisson and gamma",
        timer(lambda rng: diffusions.besq_by_numpy(rng, LENGTH), 1),
        4,
    ),
    Target(
        "BESQ(0)", BESQ, "numba", timer(lambda rng: diffusions.besq_by_numba(rng, LENGTH), 1), 2
    ),
    Target(
        "Bessel clock, 3 blocks",
        ours("bessel-clock --start 2,3,5", LENGTH / 4, 1e6),
        "numba",
        timer(lambda rng: diffusions.bessel_clock(rng, LENGTH / 4), 0.2),
        2,
    ),
    wright_fisher(0.01),
    wright_fisher(0.2),
]
