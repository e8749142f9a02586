"""The fastest CPU rivals for trees and restaurants in continuous time: numba, with O(1) events.

NumPy's ziggurat gives the waits, and an inlined xoshiro256++ the choices.
"""

import numpy as np
from numba import njit, uint32, uint64

from harness import Reals, Timer, checked_timer
from rivals.aligned import on_cache_line
from rivals.xoshiro import BLOCK, Words, below, fill, fresh_state

ROOM = 100_000


@njit(error_model="numpy")
def tree(rng: np.random.Generator, state: Words, n: int, time: float, samples: int) -> Reals:
    """The cherries at that time, less their mean for so many leaves, from a uniform tree.

    Odd nodes are leaves, and the edges p and p + 1 hang from the even node p.
    """
    excess, words, k = np.empty(samples), on_cache_line(BLOCK, np.uint64), 0
    under, over = np.zeros(2 * ROOM, np.uint32), np.zeros(2 * ROOM, np.uint32)
    for s in range(samples):
        under[1], over[1], leaves, clock, growing = 1, 1, uint32(1), 0.0, True
        while leaves > 0:
            if k % BLOCK == 0:
                fill(state, words)
            edges = uint32(2 * leaves - 1)
            growing = growing and bool(leaves < n)
            event = below(words[k % BLOCK], edges if growing else uint32(2 * edges + 1))
            k += 1
            if not growing:
                clock += rng.standard_exponential() / (2 * edges + 1)
                if clock > time:
                    break
            if event < edges:
                edge, branch, leaf = uint32(event + 1), uint32(edges + 1), uint32(edges + 2)
                node = under[edge]
                under[branch], over[node], under[leaf], over[leaf] = node, branch, leaf, leaf
                under[edge], over[branch] = branch, edge
                leaves = uint32(leaves + 1)
                continue
            leaves = uint32(leaves - 1)
            leaf, last = uint32((event - edges) | 1), uint32(edges - 1)
            beside = uint32(over[leaf] ^ 1)
            branch = uint32(beside & ~1)
            edge, node = over[branch], under[beside]
            under[edge], over[node] = node, edge
            edge = over[edges]
            under[edge], over[leaf] = leaf, edge
            if branch != last:
                left, right = under[last], under[edges]
                under[branch], under[uint32(branch + 1)] = left, right
                over[left], over[right] = branch, branch + 1
                edge = over[last]
                under[edge], over[branch] = branch, edge
        count = 0
        for p in range(2, 2 * leaves, 2):
            count += under[p] & under[p + 1] & 1
        excess[s] = count - leaves * (leaves - 1.0) / (4 * leaves - 6.0)
    return excess


@njit(error_model="numpy")
def restaurant(
    rng: np.random.Generator, state: Words, n: int, alpha: float, time: float, samples: int
) -> Reals:
    """The pairs that sit together at that time, from one table, for theta = 0."""
    pairs, words, k = np.zeros(samples), on_cache_line(BLOCK, np.uint64), 0
    seat, size = np.empty(ROOM, np.uint32), np.zeros(ROOM, np.uint32)
    left, right = np.empty(ROOM, np.uint32), np.empty(ROOM, np.uint32)
    spare, threshold = np.arange(ROOM).astype(np.uint32), np.uint64(alpha * 2.0**31)
    for s in range(samples):
        seat[:n], size[1], seated, clock = 1, n, uint32(n), 0.0
        right[0], left[1], right[1], left[0], used, most = 1, 0, 0, 1, uint32(1), uint32(1)
        while seated > 0:
            clock += rng.standard_exponential() / (2 * seated)
            if clock > time:
                break
            if k % BLOCK == 0:
                fill(state, words)
            bits = words[k % BLOCK]
            k += 1
            customer, chance = below(bits, seated), bits >> uint64(33)
            table = seat[customer]
            if bits >> uint64(32) & uint64(1):
                seated = uint32(seated - 1)
                seat[customer] = seat[seated]
                size[table] -= 1
                if size[table] == 0:
                    right[left[table]], left[right[table]] = right[table], left[table]
                    spare[used], used = table, uint32(used - 1)
                continue
            if chance * uint64(size[table]) < threshold:
                used = uint32(used + 1)
                new, beyond, most = spare[used], right[table], max(most, used)
                left[new], right[new], left[beyond], right[table] = table, beyond, new, new
                table, size[new] = new, 0
            size[table] += 1
            seat[seated], seated = table, uint32(seated + 1)
        table = right[0]
        while table != 0:
            pairs[s] += size[table] * (size[table] - 1.0) / 2
            table = right[table]
        for place in range(most + 1):
            spare[place] = place
    return pairs


def tree_timer(n: int, time: float, samples: int) -> Timer:
    """Nanoseconds a trajectory, after checking the mean number of cherries."""
    rng, state = np.random.default_rng(1), fresh_state()
    return checked_timer(lambda: tree(rng, state, n, time, samples), 0, samples)


def restaurant_timer(n: int, time: float, samples: int) -> Timer:
    """Nanoseconds a trajectory at (1/2, 0), after checking the mean number of pairs."""
    rng, state, exact = np.random.default_rng(1), fresh_state(), n * (n - 1 + time) / 2
    return checked_timer(lambda: restaurant(rng, state, n, 0.5, time, samples), exact, samples)
