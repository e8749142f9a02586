"""Bin packing, of weights uniform on (0, 1] unless they are listed. The unit is an item."""

import numpy as np

from harness import Target, foata
from rivals import packing

ITEMS = 6e7


def first_fit(n: int, ratio: float, algorithm: str = "first-fit") -> Target:
    ours = foata(f"run bin-packing --n {n} --algorithm {algorithm}", int(ITEMS / n), n)
    rival = packing.first_fit_timer(n, decreasing=algorithm != "first-fit")
    return Target(f"{algorithm}, n={n}", ours, "numba, tournament tree", rival, ratio)


def with_gaps(n: int) -> Target:
    ours = foata(f"run bin-packing --n {n} --gaps 50", int(ITEMS / n), n)
    rival = packing.first_fit_timer(n)
    return Target(f"first-fit with gaps, n={n}", ours, "numba, packing only", rival, 2)


def shuffled(n: int) -> Target:
    capacity = 128  # a power of two, so that the rival's fractions are exact
    weights = np.random.default_rng(1).integers(17, 86, n)
    options = f"--weights {','.join(map(str, weights))} --capacity {capacity} --shuffle"
    ours = foata(f"run bin-packing {options}", int(ITEMS / n), n)
    rival = packing.first_fit_timer(n, listed=weights / capacity)
    return Target(f"first-fit, shuffled list, n={n}", ours, "numba, packing only", rival, 2)


TARGETS = [
    first_fit(100, 2),
    first_fit(120_000, 3),
    first_fit(10_000_000, 2),
    first_fit(100, 2, "first-fit-decreasing"),
    first_fit(120_000, 2, "first-fit-decreasing"),
    *(row(n) for row in (with_gaps, shuffled) for n in (100, 1000)),
]
