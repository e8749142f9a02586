"""The fastest CPU rival for bin packing: numba, with a binary tree of the largest gaps."""

import numpy as np
from numba import njit

from harness import Reals, Timer, time_per_unit


@njit(error_model="numpy")
def first_fit(weights: Reals) -> int:
    leaves = 1
    while leaves < len(weights):
        leaves *= 2
    room, bins = np.ones(2 * leaves), 0
    for weight in weights:
        node = 1
        while node < leaves:
            node = 2 * node + (room[2 * node] < weight)
        bins = max(bins, node - leaves + 1)
        largest = room[node] - weight
        room[node] = largest
        while node > 1:
            largest = max(largest, room[node ^ 1])
            node >>= 1
            room[node] = largest
    return bins


@njit(error_model="numpy")
def first_fit_by_scan(weights: Reals) -> int:
    room, bins = np.ones(len(weights)), 0
    for weight in weights:
        place = 0
        while room[place] < weight:
            place += 1
        room[place] -= weight
        bins = max(bins, place + 1)
    return bins


@njit(error_model="numpy")
def pack_all(lists: Reals, scans: bool) -> int:
    return sum([first_fit_by_scan(weights) if scans else first_fit(weights) for weights in lists])


def first_fit_timer(n: int, decreasing: bool = False, listed: Reals | None = None) -> Timer:
    """Drawing the weights, or shuffling those listed, is not timed; sorting them is. A short list
    is also tried by a scan."""

    def measure() -> float:
        rng, shape = np.random.default_rng(1), (max(2_400_000 // n, 1), n)
        lists = 1 - rng.random(shape)
        if listed is not None:
            lists = rng.permuted(np.tile(listed, (len(lists), 1)), axis=1)
        start = np.ascontiguousarray(lists[:2, :3000])
        if pack_all(start, False) != pack_all(start, True):
            raise RuntimeError("a rival is wrong: its tree and its scan differ")

        def time(scans: bool) -> float:
            return time_per_unit(
                lambda: pack_all(-np.sort(-lists) if decreasing else lists, scans), lists.size
            )

        return min(time(False), time(True)) if n <= 1000 else time(False)

    return measure
