"""The fastest CPU rivals for chains: numba, with alias tables."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from harness import Reals, Timer, check_mean, time_per_unit
from rivals.aligned import on_cache_line

Indices = NDArray[np.int32]

CHAINS = 64


def dense_chain(states: int) -> Reals:
    weights = np.random.default_rng(1).random((states, states))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


@njit(error_model="numpy")
def alias_table(p: Reals) -> tuple[Reals, Indices]:
    """Vose's method: cell k keeps k with probability keep[k], else gives other[k]."""
    keep, other = p * len(p), np.arange(len(p)).astype(np.int32)
    small = [k for k in range(len(p)) if keep[k] < 1]
    large = [k for k in range(len(p)) if keep[k] >= 1]
    while small and large:
        light, heavy = small.pop(), large.pop()
        other[light] = heavy
        keep[heavy] -= 1 - keep[light]
        (small if keep[heavy] < 1 else large).append(heavy)
    return keep, other


@njit(error_model="numpy")
def alias_walk(rng: np.random.Generator, keep: Reals, other: Indices, paths: Indices) -> Indices:
    """A chain to each column, side by side to overlap cache misses; the mask avoids a branch."""
    u = on_cache_line(paths.shape[1], np.float64)
    for t in range(1, len(paths)):
        for c in range(len(u)):
            u[c] = rng.random() * len(keep)
        for c in range(len(u)):
            state, k = np.uint32(paths[t - 1, c]), np.uint32(u[c])
            mask = np.int64(np.floor(u[c] - k - keep[state, k]))  # -1 keeps k, else 0
            paths[t, c] = (np.int64(k) & mask) | (other[state, k] & ~mask)
    return paths[1:]


def markov_timer(states: int) -> Timer:
    """Nanoseconds a step, without building the tables, after checking the mean state."""

    def measure() -> float:
        rng, matrix, steps = np.random.default_rng(1), dense_chain(states), 2_560_000
        tables = [alias_table(row) for row in matrix]
        keep = np.array([table[0] for table in tables]).clip(0, 1)
        other = np.array([table[1] for table in tables])
        paths = on_cache_line(steps + CHAINS, np.int32).reshape(-1, CHAINS)
        stationary = np.linalg.matrix_power(matrix, 32)[0]
        means = alias_walk(rng, keep, other, paths).reshape(100, -1).mean(axis=1)
        check_mean(means, stationary @ np.arange(states))
        return min(
            time_per_unit(lambda: alias_walk(rng, keep, other, paths), steps) for _ in range(5)
        )

    return measure


@njit(error_model="numpy")
def move_to_front(
    rng: np.random.Generator, keep: Reals, other: Indices, blocks: int, requests: int
) -> Reals:
    """The mean cost in each block of requests. One pass finds the item and shifts the others."""
    order, costs = np.arange(len(keep)), np.empty(blocks)
    for block in range(blocks):
        cost = 0
        for _ in range(requests):
            u = rng.random() * len(keep)
            cell = int(u)
            alternative = np.int64(other[cell])
            item = alternative + (u - cell < keep[cell]) * (cell - alternative)
            carried, k = order[0], 0
            order[0] = item
            while carried != item:
                k += 1
                carried, order[k] = order[k], carried
            cost += k + 1
        costs[block] = cost / requests
    return costs


def move_to_front_timer(n: int) -> Timer:
    """Nanoseconds a request under Zipf's law, after checking the mean cost."""

    def measure() -> float:
        rng, blocks, requests = np.random.default_rng(1), 100, 50_000
        p = 1 / np.arange(1.0, n + 1)
        p /= p.sum()
        keep, other = alias_table(p)
        exact = 0.5 + (np.outer(p, p) / np.add.outer(p, p)).sum()
        check_mean(move_to_front(rng, keep, other, blocks, requests), exact)
        return time_per_unit(
            lambda: move_to_front(rng, keep, other, blocks, requests), blocks * requests
        )

    return measure
