"""2-opt from a random start on a fresh instance. The unit is a tour."""

from harness import Target, foata
from rivals import tours


def two_opt(n: int, weights: str, samples: int, mean: float, ratio: float) -> Target:
    ours = foata(f"run tsp --n {n} --weights {weights} --algorithm two-opt", samples, 1)
    rival = tours.two_opt_timer(n, weights == "euclidean", samples // 20, mean)
    return Target(f"2-opt, {weights}, n={n}", ours, "numba, the best of three", rival, ratio)


TARGETS = [
    two_opt(100, "euclidean", 20_000, 8.365, 3),
    two_opt(100, "random", 20_000, 3.607, 3),
    two_opt(5, "euclidean", 10_000_000, 2.127, 2),
    two_opt(10, "euclidean", 2_000_000, 2.886, 2),
    two_opt(20, "random", 500_000, 2.353, 2),
    two_opt(37, "euclidean", 100_000, 5.236, 2),
    two_opt(1000, "euclidean", 200, 25.6, 2),
    two_opt(1000, "random", 200, 8.62, 2),
]
