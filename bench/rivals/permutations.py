"""Tuned numba samplers and statistics of whole permutations, with values from 0."""

from collections.abc import Callable

import numpy as np
from numba import njit
from numpy.typing import NDArray

from harness import Reals, Timer, check_mean, time_per_unit

Ints = NDArray[np.int32]
jit = njit(error_model="numpy")


@jit
def ewens(rng: np.random.Generator, n: int, theta: float, samples: int) -> Reals:
    """The restaurant, as a shuffle from the inside out with no branch. Returns first values."""
    out, sigma = np.empty(samples), np.zeros(n, np.int32)
    for s in range(samples):
        for i in range(n):
            neighbour = np.uint32(min(int(rng.random() * (theta + i)), i))
            sigma[i] = sigma[neighbour]
            sigma[neighbour] = i
        out[s] = sigma[0] + 1
    return out


@jit
def mallows(rng: np.random.Generator, n: int, q: float, samples: int) -> Reals:
    """Inverts each cut-off geometric law with one logarithm, and decodes by a vectorised shift."""
    out, sigma = np.empty(samples), np.zeros(n, np.int32)
    totals, scale = np.expm1(np.arange(1, n + 1) * np.log(q)), 1 / np.log(q)
    for s in range(samples):
        for i in range(n):
            rank = np.int32(i - min(i, int(np.log(1 + rng.random() * totals[i]) * scale)))
            for k in range(i):
                sigma[k] += sigma[k] >= rank
            sigma[i] = rank
        out[s] = sigma[0] + 1
    return out


@jit
def diagram(rng: np.random.Generator, theta: float, below: Ints, sigma: Ints) -> None:
    n = len(sigma)
    below[0] = 0
    for i in range(1, n + 1):
        under = np.uint32(i - 1 - min(int(rng.random() * (theta + i - 1)), i - 1))
        below[i] = below[under]
        below[under] = i
    column = np.uint32(below[0])
    for value in range(n - 1, -1, -1):
        sigma[column - np.uint32(1)] = value
        column = np.uint32(below[column])


@jit
def lis(rng: np.random.Generator, n: int, theta: float, samples: int) -> Reals:
    """Patience sorting with a binary search that has no branch, on record-biased permutations."""
    out, sigma, below = np.empty(samples), np.zeros(n, np.int32), np.zeros(n + 1, np.int32)
    tops = np.empty(n + 1, np.int32)
    for s in range(samples):
        diagram(rng, theta, below, sigma)
        tops[:] = n
        piles = 0
        for value in sigma:
            first, length = 0, piles + 1
            while length > 1:
                half = length >> 1
                first += half * (tops[np.uint32(first + half - 1)] < value)
                length -= half
            tops[np.uint32(first)] = value
            piles = max(piles, first + 1)
        out[s] = piles
    return out


@jit
def patterns(rng: np.random.Generator, n: int, theta: float, samples: int) -> Reals:
    """The six sums behind the patterns, by a Fenwick tree. Returns the density of 132."""
    out, sigma, below = np.empty(samples), np.zeros(n, np.int32), np.zeros(n + 1, np.int32)
    fenwick, sums = np.empty(n + 1, np.int32), np.empty(6, np.int64)
    for s in range(samples):
        diagram(rng, theta, below, sigma)
        fenwick[:] = 0
        rising = falling = a = b = c = d = 0
        for i in range(n):
            value = int(sigma[i])
            smaller, k = 0, value
            while k > 0:
                smaller += fenwick[np.uint32(k)]
                k &= k - 1
            k = value + 1
            while k <= n:
                fenwick[np.uint32(k)] += 1
                k += k & -k
            larger, later_smaller = i - smaller, value - smaller
            later_larger = n - 1 - i - later_smaller
            rising += smaller * later_larger
            falling += larger * later_smaller
            a += later_larger * (later_larger - 1)
            b += later_smaller * (later_smaller - 1)
            c += smaller * (smaller - 1)
            d += larger * (larger - 1)
        sums[:] = (a // 2 - rising, b, c, d, rising, falling)
        out[s] = sums[0] / (n * (n - 1) * (n - 2) / 6)
    return out


Kernel = Callable[[np.random.Generator, int, float, int], Reals]


def timer(kernel: Kernel, n: int, parameter: float, mean: Callable[[], float]) -> Timer:
    """Nanoseconds an element, after checking the mean of what the kernel returns."""

    def measure() -> float:
        rng = np.random.default_rng(1)
        samples = 10_000_000 // n
        check_mean(kernel(rng, n, parameter, samples), mean())
        return time_per_unit(lambda: kernel(rng, n, parameter, samples), n * samples)

    return measure
