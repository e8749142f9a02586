"""The static models of partitions: whole objects against NumPy, and statistics against numba."""

from harness import Target, foata
from rivals import static_partitions as rivals


def dirichlet(weights: list[float], name: str, ratio: float) -> Target:
    command = "sample dirichlet --weights " + ",".join(map(str, weights))
    ours = foata(command, 100_000_000 // len(weights), len(weights))
    return Target(f"Dirichlet, {name}", ours, "NumPy", rivals.dirichlet_timer(weights), ratio)


def multinomial(n: int, k: int) -> Target:
    ours = foata(f"sample multinomial --n {n} --k {k}", 30_000_000 // k, k)
    return Target(f"multinomial, n={n}, k={k}", ours, "NumPy", rivals.multinomial_timer(n, k), 2)


def largest_stick(alpha: float, mean: float, samples: int) -> Target:
    ours = foata(f"run poisson-dirichlet --alpha {alpha} --theta 0", 4 * samples, 1)
    rival = rivals.largest_stick_timer(alpha, mean, samples)
    return Target(f"largest part of PD({alpha}, 0)", ours, "numba", rival, 2)


def excursions(n: int, walk: str, steps: float) -> Target:
    ours = foata(f"run excursions --n {n} --walk {walk}", int(steps / (2 * n)), 2 * n)
    return Target(f"excursions, {walk}, n={n}", ours, "numba", rivals.excursions_timer(n, walk), 2)


TARGETS = [
    dirichlet([0.5] * 3, "3 weights of 1/2", 3),
    dirichlet([0.3, 2, 5], "weights 0.3, 2, 5", 2),
    dirichlet([1] * 3, "uniform on 3 parts", 2),
    dirichlet([1] * 1000, "uniform on 1000 parts", 2),
    Target(
        "Dirichlet statistics, 3 weights of 1/2",
        foata("run dirichlet --k 3 --alpha 0.5", 20_000_000, 3),
        "NumPy, drawing only",
        rivals.dirichlet_timer([0.5] * 3),
        2,
    ),
    multinomial(20, 5),
    multinomial(1_000_000, 100),
    largest_stick(0.5, 0.626508, 2_000_000),
    excursions(1024, "free", 1e10),
    excursions(1_048_576, "free", 2e10),
    excursions(1024, "bridge", 1e9),
]
