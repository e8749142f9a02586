"""Restaurants, by the customer, and the chains on trees and restaurants, by the step.

In continuous time the unit is a trajectory.
"""

from harness import Target, foata
from rivals import poissonized_trees, trees

WORK = 4e8
STEPPER = "numba, every step"


def table_sizes(n: int, alpha: float, theta: float, samples: int) -> Target:
    command = f"run crp --n {n} --alpha {alpha} --theta {theta} --stats tables,largest"
    rival = trees.restaurant_timer(trees.break_sticks, n, alpha, theta, samples // 20)
    work = f"restaurant's table sizes, n={n}, alpha={alpha}"
    return Target(work, foata(command, samples, n), "numba, stick-breaking", rival, 2)


def small_restaurant(n: int) -> Target:
    command = f"run crp --n {n} --alpha 0.5 --theta 0.5 --stats tables,largest"
    rival = trees.restaurant_timer(trees.seat_customers, n, 0.5, 0.5, int(WORK / n / 20))
    return Target(
        f"restaurant's table sizes, n={n}", foata(command, int(WORK / n), n), "numba", rival, 2
    )


def customers(n: int) -> Target:
    ours = foata(f"sample crp --n {n} --alpha 0.5 --theta 0.5 --customers", int(WORK / n), n)
    rival = trees.restaurant_timer(trees.seat_customers, n, 0.5, 0.5, int(WORK / n / 20))
    return Target(f"restaurant's customers, n={n}", ours, "numba", rival, 2)


def samples_of(n: int, steps: int, sampler: str) -> int:
    return int(WORK / (steps if sampler == "steps" else 4 * n))


def aldous(n: int, steps: int, sampler: str) -> Target:
    command = f"run aldous --n {n} --steps {steps} --stats cherries --sampler {sampler}"
    ours = foata(command, samples_of(n, steps, sampler), steps)
    rival = trees.aldous_timer(n, steps, int(WORK / steps / 10))
    return Target(f"Aldous chain, n={n}, {steps} steps, {sampler}", ours, STEPPER, rival, 2)


def reseating(n: int, steps: int, sampler: str) -> Target:
    command = f"run reseating --n {n} --alpha 0.5 --theta 0 --start one-table --steps {steps}"
    ours = foata(f"{command} --sampler {sampler}", samples_of(n, steps, sampler), steps)
    rival = trees.reseating_timer(n, steps, int(WORK / steps / 10))
    return Target(f"re-seating chain, n={n}, {steps} steps, {sampler}", ours, STEPPER, rival, 2)


def poissonized_tree(n: int, time: float) -> Target:
    samples = int(WORK / (4 * n * time))
    ours = foata(f"run poissonized-tree --n {n} --time {time} --stats cherries", samples, 1)
    rival = poissonized_trees.tree_timer(n, time, samples // 20)
    return Target(f"Poissonized tree, n={n}, time {time}", ours, "numba", rival, 2)


def poissonized_restaurant(n: int, time: float) -> Target:
    samples = int(WORK / (2 * n * time))
    command = f"run poissonized-crp --start {n} --alpha 0.5 --theta 0 --time {time} --stats pairs"
    rival = poissonized_trees.restaurant_timer(n, time, samples // 20)
    work = f"Poissonized restaurant, n={n}, time {time}"
    return Target(work, foata(command, samples, 1), "numba", rival, 2)


TARGETS = [
    small_restaurant(10),
    small_restaurant(50),
    table_sizes(100, 0.5, 0.5, 2_000_000),
    table_sizes(10_000, 0.5, 0.5, 100_000),
    table_sizes(1_000_000, 0.3, 2, 100_000),
    customers(100),
    customers(10_000),
    *(
        chain(n, steps, sampler)
        for chain in (aldous, reseating)
        for n, steps, sampler in [
            (20, 256, "auto"),
            (100, 2048, "auto"),
            (1000, 1 << 18, "auto"),
            (100_000, 1 << 20, "auto"),
            (100, 1 << 20, "steps"),
            (100_000, 1 << 20, "steps"),
        ]
    ),
    poissonized_tree(10, 2),
    poissonized_tree(1000, 20),
    poissonized_restaurant(10, 5),
    poissonized_restaurant(1000, 40),
]
