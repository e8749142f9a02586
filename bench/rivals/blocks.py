"""The fastest CPU rivals for the chains on three blocks: numba, on an inlined xoshiro256++.

Trajectories run side by side, which the compiler vectorises.
"""

import numpy as np
from numba import njit

from harness import Reals, Timer, checked_timer
from rivals.aligned import on_cache_line
from rivals.xoshiro import BLOCK, Words, below, fill, fresh_state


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
