"""The fastest CPU rivals for trees and restaurants: numba, with O(1) steps.

The chains draw a block of steps at a time from an inlined xoshiro256++, with unsigned indices.
"""

from math import exp, expm1, lgamma
from typing import Any

import numpy as np
from numba import njit, uint32, uint64

from harness import Reals, Timer, checked_timer
from rivals.aligned import on_cache_line
from rivals.xoshiro import BLOCK, Words, below, fill, fresh_state


@njit(error_model="numpy")
def seat_customers(
    rng: np.random.Generator, n: int, alpha: float, theta: float, samples: int
) -> Reals:
    """A table weighs 1 - alpha for its founder and 1 for each other customer."""
    counts, size, joined = np.empty(samples), np.empty(n, np.int32), np.empty(n, np.int32)
    for s in range(samples):
        tables = 0
        for i in range(n):
            u, joiners = rng.random() * (theta + i), i - tables
            k = joined[int(u)] if u < joiners else int((u - joiners) / (1 - alpha))
            if k < tables:
                size[k] += 1
                joined[joiners] = k
            else:
                size[tables] = 1
                tables += 1
        counts[s] = tables
    return counts


@njit(error_model="numpy")
def break_sticks(
    rng: np.random.Generator, n: int, alpha: float, theta: float, samples: int
) -> Reals:
    """A beta-binomial draw for each table, and no customers."""
    counts, size = np.empty(samples), np.empty(n, np.int32)
    for s in range(samples):
        tables, left = 0, n
        while left > 0:
            share = rng.beta(1 - alpha, theta + (tables + 1) * alpha)
            size[tables] = 1 + rng.binomial(left - 1, share)
            left -= size[tables]
            tables += 1
        counts[s] = tables
    return counts


def restaurant_timer(kernel: Any, n: int, alpha: float, theta: float, samples: int) -> Timer:
    """Nanoseconds a customer, after checking the mean number of tables."""
    growth = lgamma(theta + alpha + n) - lgamma(theta + alpha) - lgamma(theta + n) + lgamma(theta)
    rng = np.random.default_rng(1)
    return checked_timer(
        lambda: kernel(rng, n, alpha, theta, samples), theta / alpha * expm1(growth), n * samples
    )


@njit(error_model="numpy")
def aldous(state: Words, n: int, blocks: int, samples: int) -> Reals:
    """The cherries after so many blocks of steps from a uniform tree.

    Leaves are 0 to n - 1. Node v fills place[v] of `child`, in which the branch point p owns 2p and
    2p + 1, so that a step has no branch.
    """
    cherries, words = np.empty(samples), on_cache_line(BLOCK, np.uint64)
    child, place = np.zeros(4 * n, np.uint32), np.zeros(2 * n, np.uint32)
    top = uint32(4 * n - 2)
    for s in range(samples):
        child[top], place[0] = 0, top
        for leaf in range(1, n):
            if leaf % BLOCK == 1:
                fill(state, words)
            v = below(words[leaf % BLOCK], 2 * leaf - 1)
            v, p = uint32(v + (n - leaf) * (v >= leaf)), n + leaf - 1
            child[place[v]], place[p] = p, place[v]
            child[2 * p], child[2 * p + 1], place[v], place[leaf] = v, leaf, 2 * p, 2 * p + 1
        for _ in range(blocks):
            fill(state, words)
            for bits in words:
                moved, v = below(bits, n), below(bits >> uint64(32), 2 * n - 3)
                beside = uint32(place[moved] ^ 1)
                parent, sibling = uint32(beside >> 1), child[beside]
                v = uint32(v + (v >= moved))
                v = uint32(v + (v >= parent))
                child[place[parent]], place[sibling] = sibling, place[parent]
                child[place[v]], place[parent] = parent, place[v]
                child[beside], place[v] = v, beside
        count = 0
        for p in range(n, 2 * n - 1):
            count += (child[2 * p] < n) & (child[2 * p + 1] < n)
        cherries[s] = count
    return cherries


def aldous_timer(n: int, steps: int, samples: int) -> Timer:
    """Nanoseconds a step, after checking the mean number of cherries."""
    state, exact = fresh_state(), n * (n - 1) / (4 * n - 6)
    return checked_timer(lambda: aldous(state, n, steps // BLOCK, samples), exact, steps * samples)


@njit(error_model="numpy")
def reseating(state: Words, n: int, alpha: float, blocks: int, samples: int) -> Reals:
    """The share of pairs that sit together, from one table, for theta = 0."""
    shares, words = np.empty(samples), on_cache_line(BLOCK, np.uint64)
    chances = on_cache_line(BLOCK, np.uint64)
    seat, size = np.empty(n, np.uint32), np.empty(n + 1, np.uint32)
    left, right = np.empty(n + 1, np.uint32), np.empty(n + 1, np.uint32)
    threshold = np.uint64(alpha * 2.0**32)
    for s in range(samples):
        seat[:], size[:], spare = 1, 0, np.arange(n + 1).astype(np.uint32)
        size[1], right[0], left[1], right[1], left[0], used = n, 1, 0, 0, 1, 1
        for _ in range(blocks):
            fill(state, words)
            fill(state, chances)
            for k in range(BLOCK):
                customer, other = below(words[k], n), below(words[k] >> uint64(32), n - 1)
                table = seat[customer]
                size[table] -= 1
                if size[table] == 0:
                    right[left[table]], left[right[table]] = right[table], left[table]
                    spare[used] = table
                    used -= 1
                table = seat[uint32(other + (other >= customer))]
                if (chances[k] >> uint64(32)) * uint64(size[table]) < threshold:
                    used += 1
                    new, beyond = spare[used], right[table]
                    left[new], right[new], left[beyond], right[table] = table, beyond, new, new
                    table = new
                size[table] += 1
                seat[customer] = table
        pairs, table = 0.0, right[0]
        while table != 0:
            pairs += size[table] * (size[table] - 1.0)
            table = right[table]
        shares[s] = pairs / (n * (n - 1))
    return shares


def reseating_timer(n: int, steps: int, samples: int) -> Timer:
    """Nanoseconds a step at (1/2, 0), after checking the mean share of pairs."""
    state, exact = fresh_state(), (1 + exp(steps * np.log1p(-2 / (n * (n - 1))))) / 2
    return checked_timer(
        lambda: reseating(state, n, 0.5, steps // BLOCK, samples), exact, steps * samples
    )
