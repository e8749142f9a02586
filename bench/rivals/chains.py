"""The fastest CPU rivals for chains: numba, with alias tables."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.linalg import eigvals, lu_factor, lu_solve

from harness import Reals, Timer, check_mean, checked_timer, time_per_unit
from rivals.aligned import on_cache_line

Indices = NDArray[np.int32]

CHAINS = 64
LONE_BLOCK = 30_000


def dense_chain(states: int) -> Reals:
    weights = np.random.default_rng(1).random((states, states))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def periodic_chain() -> Reals:
    """Two cycles of three states, which share one."""
    matrix = np.zeros((5, 5))
    matrix[[0, 0, 1, 2, 3, 4], [1, 3, 2, 0, 4, 0]] = [0.5, 0.5, 1, 1, 1, 1]
    return matrix


def walk_on_line(states: int) -> Reals:
    matrix = (np.eye(states, k=1) + np.eye(states, k=-1)) / 2
    matrix[0, 0] = matrix[-1, -1] = 0.5
    return matrix


def stationary_law(matrix: Reals) -> Reals:
    return np.asarray(np.linalg.solve(np.eye(len(matrix)) - matrix.T + 1, np.ones(len(matrix))))


def mean_state(matrix: Reals) -> float:
    return float(np.dot(stationary_law(matrix), np.arange(len(matrix))))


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


def alias_tables(matrix: Reals) -> tuple[Reals, Indices]:
    keep, other = zip(*map(alias_table, matrix), strict=True)
    return np.array(keep).clip(0, 1), np.array(other)


@njit(inline="always")
def alias_step(keep: Reals, other: Indices, state: Any, u: float) -> Any:
    """u is uniform up to the number of states. The mask avoids a branch."""
    row, k = np.uint32(state), np.uint32(u)
    mask = np.int64(np.floor(u - k - keep[row, k]))  # -1 keeps k, else 0
    return (np.int64(k) & mask) | (other[row, k] & ~mask)


@njit(error_model="numpy")
def alias_walk(rng: np.random.Generator, keep: Reals, other: Indices, paths: Indices) -> Indices:
    """A chain to each column, side by side to overlap cache misses."""
    u = on_cache_line(paths.shape[1], np.float64)
    for t in range(1, len(paths)):
        for c in range(len(u)):
            u[c] = rng.random() * len(keep)
        for c in range(len(u)):
            paths[t, c] = alias_step(keep, other, paths[t - 1, c], u[c])
    return paths[1:]


def markov_timer(states: int) -> Timer:
    """Nanoseconds a step, without building the tables, after checking the mean state."""

    def measure() -> float:
        rng, matrix, steps = np.random.default_rng(1), dense_chain(states), 2_560_000
        keep, other = alias_tables(matrix)
        paths = on_cache_line(steps + CHAINS, np.int32).reshape(-1, CHAINS)
        means = alias_walk(rng, keep, other, paths).reshape(100, -1).mean(axis=1)
        check_mean(means, mean_state(matrix))
        return min(
            time_per_unit(lambda: alias_walk(rng, keep, other, paths), steps) for _ in range(5)
        )

    return measure


@njit(error_model="numpy")
def lone_walk(rng: np.random.Generator, keep: Reals, other: Indices, blocks: int) -> Reals:
    """One chain's mean state in each block of steps. A branch lets the next step start early."""
    means, state = np.empty(blocks), np.uint32(0)
    for block in range(blocks):
        total = 0
        for _ in range(LONE_BLOCK):
            u = rng.random() * len(keep)
            k = np.uint32(u)
            state = k if u - k < keep[state, k] else np.uint32(other[state, k])
            total += int(state)
        means[block] = total / LONE_BLOCK
    return means


@njit(error_model="numpy")
def lone_walk_by_masks(rng: np.random.Generator, keep: Reals, other: Indices, blocks: int) -> Reals:
    means, state = np.empty(blocks), 0
    for block in range(blocks):
        total = 0
        for _ in range(LONE_BLOCK):
            state = alias_step(keep, other, state, rng.random() * len(keep))
            total += state
        means[block] = total / LONE_BLOCK
    return means


@njit(error_model="numpy")
def lone_walk_by_coin(rng: np.random.Generator, p: Reals, to: Indices, blocks: int) -> Reals:
    """For a chain with two ways out of each state, the first with probability p."""
    means, state = np.empty(blocks), np.uint32(0)
    for block in range(blocks):
        total = 0
        for _ in range(LONE_BLOCK):
            first, second = np.uint32(to[state, 0]), np.uint32(to[state, 1])
            state = first if rng.random() < p[state] else second
            total += int(state)
        means[block] = total / LONE_BLOCK
    return means


def lone_timer(chain: Callable[[], Reals]) -> Timer:
    """Nanoseconds a step of one trajectory, by the quickest way, after checking the mean state."""

    def measure() -> float:
        rng, matrix, blocks = np.random.default_rng(1), chain(), 100
        tables, mean = alias_tables(matrix), mean_state(matrix)
        walks = [partial(walk, rng, *tables, blocks) for walk in (lone_walk, lone_walk_by_masks)]
        if np.count_nonzero(matrix, axis=1).max() <= 2:
            to = np.array([np.flatnonzero(row)[[0, -1]] for row in matrix], np.int32)
            p = matrix[np.arange(len(matrix)), to[:, 0]]
            walks.append(partial(lone_walk_by_coin, rng, p, to, blocks))
        return min(checked_timer(walk, mean, blocks * LONE_BLOCK)() for walk in walks)

    return measure


@njit(error_model="numpy")
def hitting_times(rng: np.random.Generator, keep: Reals, other: Indices, samples: int) -> Reals:
    """From the first state to the last. Side by side; a chain that arrives starts again."""
    times, u = np.empty(samples + CHAINS), on_cache_line(CHAINS, np.float64)
    states, began = np.zeros(CHAINS, np.int64), np.zeros(CHAINS, np.int64)
    found = time = 0
    while found < samples:
        time += 1
        for c in range(CHAINS):
            u[c] = rng.random() * len(keep)
        for c in range(CHAINS):
            states[c] = alias_step(keep, other, states[c], u[c])
            if states[c] == len(keep) - 1:
                times[found] = time - began[c]
                states[c], began[c], found = 0, time, found + 1
    return times[:samples]


def mean_hitting_time(matrix: Reals) -> float:
    others = len(matrix) - 1
    return float(np.linalg.solve(np.eye(others) - matrix[:-1, :-1], np.ones(others))[0])


def hitting_timer(states: int) -> Timer:
    """Nanoseconds a trajectory, after checking the mean time."""

    def measure() -> float:
        rng, matrix, samples = np.random.default_rng(1), dense_chain(states), 10_000_000 // states
        walk = partial(hitting_times, rng, *alias_tables(matrix), samples)
        return checked_timer(walk, mean_hitting_time(matrix), samples)()

    return measure


def solve_exactly(matrix: Reals) -> list[Any]:
    """What `exact markov` gives by default, for a chain that mixes within 16 steps."""
    n, law = len(matrix), stationary_law(matrix)
    factors = lu_factor(np.eye(n - 1) - matrix[1:, 1:])
    times = lu_solve(factors, np.ones(n - 1))
    square_times, potential = (
        lu_solve(factors, 2 * times - 1),
        lu_solve(factors, -law[0].repeat(n - 1)),
    )
    power, distances = matrix, [np.abs(matrix - law).sum(axis=1).max() / 2]
    while len(distances) < 16 and distances[-1] > 1e-15:
        power = power @ matrix
        distances.append(np.abs(power - law).sum(axis=1).max() / 2)
    return [law, times, square_times, potential, distances, np.sort(np.abs(eigvals(matrix)))[-2]]


def exact_timer(states: int) -> Timer:
    """Nanoseconds for all the answers."""
    return lambda: time_per_unit(partial(solve_exactly, dense_chain(states)), 1)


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


@njit(error_model="numpy")
def transpose(rng: np.random.Generator, keep: Reals, other: Indices, requests: int) -> Reals:
    """The mean cost of each list. They go side by side, so that their moves overlap."""
    n = len(keep)
    positions = np.arange(n).repeat(CHAINS).astype(np.uint16).reshape(n, CHAINS)
    items, costs = positions.copy(), np.zeros(CHAINS, np.int64)
    asked = np.empty(CHAINS, np.uint16)
    for _ in range(requests):
        for c in range(CHAINS):
            u = rng.random() * n
            cell = np.uint32(u)
            mask = np.int64(np.floor(u - cell - keep[cell]))  # -1 keeps the cell, else 0
            asked[c] = (np.int64(cell) & mask) | (other[cell] & ~mask)
        for c in range(CHAINS):
            item = asked[c]
            position = positions[item, c]
            ahead = np.uint16(position - (position > 0))
            passed = items[ahead, c]
            items[position, c], positions[passed, c] = passed, position
            items[ahead, c], positions[item, c] = item, ahead
            costs[c] += position + 1
    return costs / requests


def zipf_law(n: int) -> Reals:
    weights = 1 / np.arange(1.0, n + 1)
    return np.asarray(weights / weights.sum())


def transpose_timer(n: int, requests: int, mean: Callable[[], float]) -> Timer:
    """Nanoseconds a request under Zipf's law, after checking the mean cost."""

    def measure() -> float:
        simulate = partial(transpose, np.random.default_rng(1), *alias_table(zipf_law(n)), requests)
        return checked_timer(simulate, mean(), CHAINS * requests)()

    return measure


def move_to_front_timer(n: int) -> Timer:
    """Nanoseconds a request under Zipf's law, after checking the mean cost."""

    def measure() -> float:
        rng, blocks, requests = np.random.default_rng(1), 100, 50_000
        p = zipf_law(n)
        keep, other = alias_table(p)
        exact = 0.5 + (np.outer(p, p) / np.add.outer(p, p)).sum()
        check_mean(move_to_front(rng, keep, other, blocks, requests), exact)
        return time_per_unit(
            lambda: move_to_front(rng, keep, other, blocks, requests), blocks * requests
        )

    return measure
