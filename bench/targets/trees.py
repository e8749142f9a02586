"""Restaurants, by the customer, and the chains on trees and restaurants, by the step."""

from harness import Target, foata
from rivals import trees

WORK = 4e8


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


def aldous(n: int, steps: int) -> Target:
    ours = foata(f"run aldous --n {n} --steps {steps} --stats cherries", int(WORK / steps), steps)
    rival = trees.aldous_timer(n, steps, int(WORK / steps / 10))
    return Target(f"Aldous chain, n={n}", ours, "numba, SIMD xoshiro", rival, 2)


def reseating(n: int, steps: int) -> Target:
    command = f"run reseating --n {n} --alpha 0.5 --theta 0 --start one-table --steps {steps}"
    ours = foata(command, int(WORK / steps), steps)
    rival = trees.reseating_timer(n, steps, int(WORK / steps / 10))
    return Target(f"re-seating chain, n={n}", ours, "numba, SIMD xoshiro", rival, 2)


TARGETS = [
    small_restaurant(10),
    small_restaurant(50),
    table_sizes(100, 0.5, 0.5, 2_000_000),
    table_sizes(10_000, 0.5, 0.5, 100_000),
    table_sizes(1_000_000, 0.3, 2, 100_000),
    customers(100),
    customers(10_000),
    *(chain(n, 1 << 20) for chain in (aldous, reseating) for n in (20, 100, 1000, 100_000)),
]
