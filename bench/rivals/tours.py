"""The fastest CPU rivals for 2-opt: numba, taking the best move each time, from random starts.

The first scans all pairs of edges. The second keeps the matrix in the tour's order, so that the
scan is vectorised. The third looks only at neighbours near enough to beat the best move so far,
from lists that NumPy sorts. Each is the quickest at some size, and a target takes the best.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from harness import Timer, time_per_unit

Integers = NDArray[np.int32]
Keys = NDArray[np.uint32]

GRID = 1 << 20
CITY_BITS = 11  # a key is a distance, and below it a city
U = np.uint32  # an unsigned index spares numba's test for a negative one, which stops vectorising


@njit(error_model="numpy")
def draw_instances(rng: np.random.Generator, is_planar: bool, ds: Integers, keys: Keys) -> None:
    n = ds.shape[1]
    xs, ys = np.empty(n), np.empty(n)
    for k in range(len(ds)):
        d = ds[k]
        for i in range(n):
            xs[i], ys[i] = np.floor(rng.random() * GRID), np.floor(rng.random() * GRID)
        for i in range(n):
            if is_planar:
                for j in range(n):
                    d[i, j] = np.int32(np.sqrt((xs[j] - xs[i]) ** 2 + (ys[j] - ys[i]) ** 2) + 0.5)
            else:
                for j in range(i):
                    d[i, j] = d[j, i] = np.int32(rng.random() * GRID) + 1
        for i in range(n if len(keys) else 0):
            for j in range(n):
                keys[k, i, j] = d[i, j] << CITY_BITS | j
            keys[k, i, i] = 0xFFFFFFFF


@njit(error_model="numpy", inline="always")
def best_of_all_pairs(d: Integers, tour: Integers, edges: Integers) -> tuple[int, int, int]:
    n = len(d)
    best, first, last = 0, 0, 0
    for i in range(n - 2):
        a, b, edge = U(tour[i]), U(tour[i + 1]), edges[i]
        for j in range(i + 2, n):
            gain = edge + edges[U(j)] - d[a, U(tour[U(j)])] - d[b, U(tour[U(j + 1)])]
            if gain > best:
                best, first, last = gain, i, j
    return best, first, last


@njit(error_model="numpy", inline="always")
def best_of_neighbours(
    d: Integers, keys: Keys, tour: Integers, edges: Integers, place: Integers
) -> tuple[int, int, int]:
    """A move replaces one edge at each of two cities, and one of them has half the gain."""
    n = len(d)
    best, first, last = 0, 0, 0
    for i in range(n):
        for end in range(2):
            near, far = U(tour[U(i + end)]), U(tour[U(i + 1 - end)])
            for rank in range(n - 1):
                key = np.int64(keys[near, rank])
                saving = edges[i] - (key >> CITY_BITS)
                if 2 * saving <= best:
                    break
                j = place[key & ((1 << CITY_BITS) - 1)] - end
                j += n * (j < 0)
                gain = saving + edges[U(j)] - d[far, U(tour[U(j + 1 - end)])]
                if gain > best:
                    best, first, last = gain, i, j
    return best, min(first, last), max(first, last)


@njit(error_model="numpy")
def two_opt(rng: np.random.Generator, ds: Integers, keys: Keys) -> float:
    """The sum of the tours' lengths. With no keys, it scans all pairs."""
    n, total = ds.shape[1], 0
    tour, edges, place = np.zeros(n + 1, np.int32), np.empty(n, np.int32), np.zeros(n, np.int32)
    for k in range(len(ds)):
        d = ds[k]
        for i in range(1, n):
            j = 1 + int(rng.random() * i)
            tour[i], tour[j] = tour[j], i
        first, last, gain = 0, n - 1, 1
        while gain > 0:
            for i in range(first, last + 1):
                edges[U(i)] = d[U(tour[U(i)]), U(tour[U(i + 1)])]
                place[U(tour[U(i)])] = i
            if len(keys):
                gain, first, last = best_of_neighbours(d, keys[k], tour, edges, place)
            else:
                gain, first, last = best_of_all_pairs(d, tour, edges)
            for i in range((last - first) // 2):
                a, b = U(first + 1 + i), U(last - i)
                tour[a], tour[b] = tour[b], tour[a]
        total += edges.sum()
    return total / GRID


@njit(error_model="numpy")
def two_opt_in_tour_order(ds: Integers) -> float:
    """The same sum. A fresh instance's own order is a random start."""
    n, total = ds.shape[1], 0
    d = np.full((n, n + 33), 1 << 29, np.int32)  # by city, then by position
    edges, tour = np.zeros(n + 33, np.int32), np.zeros(n + 1, np.int64)
    for k in range(len(ds)):
        for i in range(n):
            for j in range(n):
                d[i, j] = ds[k, i, j]
            d[i, n], tour[i] = d[i, 0], i
        while True:
            for i in range(n):
                edges[i] = d[tour[i], i + 1]
            best, first = 0, 0
            for i in range(n - 2):
                a, b = d[tour[i]], d[tour[i + 1]]
                most = np.int32(-(1 << 30))
                for j in range((n - i - 2 + 31) // 32 * 32):
                    at = U(i + 2 + j)
                    most = max(most, np.int32(edges[at] - a[at] - b[U(i + 3 + j)]))
                if most + edges[i] > best:
                    best, first = most + edges[i], i
            if best == 0:
                break
            a, b, last = d[tour[first]], d[tour[first + 1]], first + 2
            while edges[first] + edges[last] - a[last] - b[last + 1] != best:
                last += 1
            for i in range((last - first) // 2):
                tour[first + 1 + i], tour[last - i] = tour[last - i], tour[first + 1 + i]
            for city in range(n):
                for i in range((last - first) // 2):
                    x, y = U(first + 1 + i), U(last - i)
                    d[city, x], d[city, y] = d[city, y], d[city, x]
        total += edges.sum()
    return total / GRID


def two_opt_timer(n: int, is_planar: bool, tours: int, mean: float) -> Timer:
    """Nanoseconds a tour, with its instance, after checking the mean length."""

    def time_search(search: str) -> float:
        rng, batch = np.random.default_rng(1), max(1, 40_000 // n**2)
        batches = max(1, tours // batch)
        ds = np.zeros((batch, n, n), np.int32)
        keys = np.empty((batch if search == "neighbours" else 0, n, n), np.uint32)

        def mean_length(count: int) -> float:
            total = 0.0
            for _ in range(count):
                draw_instances(rng, is_planar, ds, keys)
                keys.sort()
                total += (
                    two_opt_in_tour_order(ds) if search == "ordered" else two_opt(rng, ds, keys)
                )
            return total / (count * batch)

        found = mean_length(batches // 4 + 1)
        if abs(found / mean - 1) > 0.03:
            raise RuntimeError(f"a rival is wrong: its mean is {found}, not {mean}")
        return time_per_unit(lambda: mean_length(batches), batches * batch)

    searches = ["ordered", "neighbours"] + (["all pairs"] if n <= 100 else [])
    return lambda: min(time_search(search) for search in searches)
