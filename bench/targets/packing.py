"""Bin packing of weights uniform on (0, 1], with the default statistics. The unit is an item."""

from harness import Target, foata
from rivals import packing

ITEMS = 6e7


def first_fit(n: int, ratio: float, algorithm: str = "first-fit") -> Target:
    ours = foata(f"run bin-packing --n {n} --algorithm {algorithm}", int(ITEMS / n), n)
    rival = packing.first_fit_timer(n, decreasing=algorithm != "first-fit")
    return Target(f"{algorithm}, n={n}", ours, "numba, tournament tree", rival, ratio)


TARGETS = [
    first_fit(100, 2),
    first_fit(120_000, 3),
    first_fit(10_000_000, 2),
    first_fit(100, 2, "first-fit-decreasing"),
    first_fit(120_000, 2, "first-fit-decreasing"),
]
