"""The fastest CPU rivals for the chains on blocks: numba, on an inlined xoshiro256++.

With few blocks a trajectory is the cuts between them. With many, each point holds its block.
"""

import numpy as np
from numba import njit

from harness import Reals, Timer, checked_timer
from rivals.aligned import on_cache_line
from rivals.xoshiro import BLOCK, Words, below, fill, fresh_state

MOST_CUTS = 8  # about where points become the quicker


@njit(error_model="numpy")
def up_down(state: Words, n: int, steps: int, groups: int) -> Reals:
    """The heterozygosity from the shares 0.2, 0.3 and 0.5. A trajectory is its two cuts."""
    values, words = np.empty((groups, BLOCK)), on_cache_line(BLOCK, np.uint64)
    first, second = on_cache_line(BLOCK, np.uint32), on_cache_line(BLOCK, np.uint32)
    for group in range(groups):
        first[:], second[:] = n // 5, n // 2
        for _ in range(steps):
            fill(state, words)
            for k in range(BLOCK):
                down, up = below(words[k], n), below(words[k] >> np.uint64(32), n - 1)
                a = np.uint32(first[k] - (down < first[k]))
                b = np.uint32(second[k] - (down < second[k]))
                first[k], second[k] = a + (up < a), b + (up < b)
        values[group] = 1 - (first / n) ** 2 - ((second - first) / n) ** 2 - (1 - second / n) ** 2
    return values.ravel()


def up_down_timer(n: int, steps: int, groups: int) -> Timer:
    """Nanoseconds a step, after checking the mean heterozygosity."""
    state, exact = fresh_state(), 0.62 * (1 - 2 / (n * (n - 1))) ** steps
    return checked_timer(lambda: up_down(state, n, steps, groups), exact, steps * groups * BLOCK)


@njit(error_model="numpy")
def up_down_by_cuts(state: Words, n: int, k: int, weight: int, steps: int, groups: int) -> Reals:
    """The heterozygosity from k equal blocks. Trajectories run side by side, in vectors."""
    values, words = np.ones((groups, BLOCK)), on_cache_line(BLOCK, np.uint64)
    cuts = on_cache_line((k - 1) * BLOCK, np.uint32).reshape(k - 1, BLOCK)
    down, up = on_cache_line(BLOCK, np.int32), on_cache_line(BLOCK, np.int32)
    for group in range(groups):
        for j in range(k - 1):
            cuts[j] = (j + 1) * n // k
        for _ in range(steps):
            fill(state, words)
            for lane in range(BLOCK):
                down[lane] = below(words[lane], n)
                up[lane] = below(words[lane] >> np.uint64(32), n - 1 + k * weight)
            for j in range(k - 1):
                weights = np.int32((j + 1) * weight)
                for lane in range(BLOCK):
                    cut = np.int32(cuts[j, lane] - (down[lane] < np.int32(cuts[j, lane])))
                    cuts[j, lane] = cut + (up[lane] < np.int32(cut + weights))
        for j in range(k):
            for lane in range(BLOCK):
                size = (cuts[j, lane] if j < k - 1 else n) - (cuts[j - 1, lane] if j > 0 else 0)
                values[group, lane] -= (size / n) ** 2
    return values.ravel()


@njit(error_model="numpy")
def up_down_by_points(state: Words, n: int, k: int, steps: int, samples: int) -> Reals:
    """The same with weights 0, a trajectory at a time. The steps are a multiple of BLOCK."""
    values, words = np.empty(samples), on_cache_line(BLOCK, np.uint64)
    down, up = on_cache_line(BLOCK, np.uint32), on_cache_line(BLOCK, np.uint32)
    start = (np.arange(n) * k // n).astype(np.uint32)
    for s in range(samples):
        points, sizes = start.copy(), np.zeros(k)
        for _ in range(steps // BLOCK):
            fill(state, words)
            for t in range(BLOCK):
                down[t], other = below(words[t], n), below(words[t] >> np.uint64(32), n - 1)
                up[t] = other + (other >= down[t])
            for t in range(BLOCK):
                points[down[t]] = points[up[t]]
        for block in points:
            sizes[block] += 1
        values[s] = 1 - (sizes * sizes).sum() / n / n
    return values


def equal_blocks_timer(n: int, k: int, weight: int, steps: int, groups: int) -> Timer:
    """Nanoseconds a step, after checking the mean heterozygosity. k divides n."""
    state, weights = fresh_state(), k * weight
    limit = (1 - 1 / k) * (1 - 1 / n) * weights / (weights + 1)
    exact = limit + (1 - 1 / k - limit) * (1 - 2 * (weights + 1) / (n * (n - 1 + weights))) ** steps

    def simulate() -> Reals:
        values: Reals = (
            up_down_by_cuts(state, n, k, weight, steps, groups)
            if k <= MOST_CUTS
            else up_down_by_points(state, n, k, steps, groups * BLOCK)
        )
        return values

    return checked_timer(simulate, exact, steps * groups * BLOCK)


@njit(error_model="numpy")
def birth_death(rng: np.random.Generator, state: Words, n: int, time: float, samples: int) -> Reals:
    """The size at that time, a trajectory at a time, with NumPy's ziggurat for the waits."""
    sizes, words = np.empty(samples), on_cache_line(BLOCK, np.uint64)
    for s in range(samples):
        first, second, total = np.int64(n // 5), np.int64(n // 2), np.int64(n)
        clock, k = 0.0, 0
        while total > 0:
            clock += rng.standard_exponential() / (2 * total)
            if clock > time:
                break
            if k % BLOCK == 0:
                fill(state, words)
            bits = words[k % BLOCK]
            point, change = np.int64(below(bits, total)), 2 * np.int64(bits >> np.uint64(63)) - 1
            first += change * (point < first)
            second += change * (point < second)
            total += change
            k += 1
        sizes[s] = total if first <= second <= total else np.nan
    return sizes


def birth_death_timer(n: int, time: float, samples: int) -> Timer:
    """Nanoseconds an event, after checking the mean size."""
    rng, state = np.random.default_rng(1), fresh_state()
    return checked_timer(
        lambda: birth_death(rng, state, n, time, samples), n, 2 * n * time * samples
    )


@njit(error_model="numpy")
def birth_death_by_points(
    rng: np.random.Generator, state: Words, n: int, k: int, time: float, samples: int
) -> Reals:
    """The size of the first of k equal blocks at that time."""
    sizes, words = np.empty(samples), on_cache_line(BLOCK, np.uint64)
    start = (np.arange(n) * k // n).astype(np.uint32)
    points = np.zeros(int((n**0.5 + 7 * (1 + time) ** 0.5) ** 2), np.uint32)
    for s in range(samples):
        points[:n] = start
        total, clock, event = np.uint64(n), 0.0, 0
        while total > 0:
            clock += rng.standard_exponential() / (2 * np.int64(total))
            if clock > time:
                break
            if event % BLOCK == 0:
                fill(state, words)
            bits, last = words[event % BLOCK], total - np.uint64(1)
            point, is_birth = np.uint64(below(bits, total)), bits >> np.uint64(63)
            points[total] = points[point]
            points[point] = points[last + is_birth]
            total = last + is_birth + is_birth
            event += 1
        sizes[s] = (points[:total] == 0).sum()
    return sizes


def birth_death_by_points_timer(n: int, k: int, time: float, samples: int) -> Timer:
    """Nanoseconds an event, after checking the mean size of a block. k divides n."""
    rng, state = np.random.default_rng(1), fresh_state()
    return checked_timer(
        lambda: birth_death_by_points(rng, state, n, k, time, samples),
        n / k,
        2 * n * time * samples,
    )


def leap_timer(size: int, weight: float, time: float) -> Timer:
    """Nanoseconds a block, by NumPy's binomial, gamma and Poisson draws."""
    rng, count = np.random.default_rng(1), 1_000_000

    def simulate() -> Reals:
        lines = rng.binomial(size, 1 / (1 + time), count)
        return np.asarray(lines + rng.poisson(rng.gamma(lines + weight, time)), np.float64)

    return checked_timer(simulate, size + weight * time, count)
