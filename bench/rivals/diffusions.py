"""Rivals for the diffusions: the usual NumPy recipe, and foata's own methods in numba."""

from collections.abc import Callable
from decimal import Decimal, localcontext
from math import exp

import numpy as np
from numba import njit

from harness import Reals, Timer, checked_timer

PATHS = 20_000
STEPS = 40
START = np.array([0.2, 0.3, 0.5])


def timer(ends: Callable[[np.random.Generator], Reals], exact_mean: float) -> Timer:
    """Nanoseconds for a step of one path, after checking the mean at the end."""
    rng = np.random.default_rng(1)
    return checked_timer(lambda: ends(rng), exact_mean, PATHS * STEPS)


def besq_by_numpy(rng: np.random.Generator, length: float) -> Reals:
    """Dimension 0, as a Poisson mixture of gamma laws."""
    values = np.ones(PATHS)
    for _ in range(STEPS):
        values = rng.gamma(rng.poisson(values / (2 * length)), 2 * length)
    return values


@njit(error_model="numpy", inline="always")
def besq_step(rng: np.random.Generator, value: float, length: float) -> float:
    rest = value - 2 * length * rng.standard_exponential()
    if rest <= 0:
        return 0.0
    radius = np.sqrt(rest) + np.sqrt(length) * rng.standard_normal()
    return float(radius * radius + length * rng.standard_normal() ** 2)


@njit(error_model="numpy")
def besq_by_numba(rng: np.random.Generator, length: float) -> Reals:
    """Paths side by side, so that their square roots overlap."""
    values = np.ones(PATHS)
    for _ in range(STEPS):
        for path in range(PATHS):
            values[path] = besq_step(rng, values[path], length)
    return values


@njit(error_model="numpy")
def bessel_clock(rng: np.random.Generator, tick: float) -> Reals:
    """The first share, without weights. No path loses all its blocks at such short steps."""
    shares = np.outer(np.ones(PATHS), START)
    for _ in range(STEPS):
        for path in range(PATHS):
            total = 0.0
            for block in range(3):
                shares[path, block] = besq_step(rng, shares[path, block], tick / (1 + 2 * tick))
                total += shares[path, block]
            for block in range(3):
                shares[path, block] /= total
    return shares[:, 0]


def lineage_bounds(total_weight: int, time: float) -> Reals:
    """The distribution function of the lines of descent, by its series in many digits."""
    most = int(2 / time + 10 / time**0.5 + 20)
    with localcontext(prec=int(30 + 1 / time)):
        law = [Decimal(1)] + [Decimal(0)] * (2 * most)
        for j in range(1, 2 * most + 1):
            term = (-Decimal(time) * j * (j + total_weight - 1) / 2).exp()
            term *= Decimal(total_weight + 2 * j - 1) / j
            for k in range(1, j):
                term *= Decimal(total_weight + j + k - 1) / k
            for m in range(j, 0, -1):
                law[m] += term
                term *= Decimal(-(total_weight + m - 1) * m)
                term /= (total_weight + m + j - 2) * (j - m + 1)
            law[0] += term
    return np.cumsum(np.array(law[:most], float))


@njit(error_model="numpy")
def wright_fisher(rng: np.random.Generator, bounds: Reals) -> Reals:
    """The first share, with weight 1 for each block."""
    shares = np.outer(np.ones(PATHS), START)
    for _ in range(STEPS):
        for path in range(PATHS):
            x, y, z = shares[path, 0], shares[path, 1], shares[path, 2]
            lines = np.searchsorted(bounds, rng.random())
            first = rng.binomial(lines, x)
            second = rng.binomial(lines - first, y / (y + z))
            x, y = rng.standard_gamma(1.0 + first), rng.standard_gamma(1.0 + second)
            z = rng.standard_gamma(1.0 + lines - first - second)
            total = x + y + z
            shares[path, 0], shares[path, 1], shares[path, 2] = x / total, y / total, z / total
    return shares[:, 0]


def wright_fisher_timer(length: float) -> Timer:
    def measure() -> float:
        bounds = lineage_bounds(3, length)
        mean = 1 / 3 + (START[0] - 1 / 3) * exp(-3 * STEPS * length / 2)
        return timer(lambda rng: wright_fisher(rng, bounds), mean)()

    return measure
