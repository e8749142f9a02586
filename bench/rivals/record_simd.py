"""The fastest CPU rival for the four statistics: numba, 64 samples side by side, xoshiro256++."""

import numpy as np
from numba import njit, uint64
from numpy.typing import NDArray

from harness import Timer, check_mean, time_per_unit
from rivals.aligned import on_cache_line

LANES = 64


@njit(inline="always")
def rotate(x: np.uint64, bits: int) -> np.uint64:
    return np.uint64((x << uint64(bits)) | (x >> uint64(64 - bits)))


@njit(error_model="numpy")
def record_simd(rng: np.random.Generator, n: int, theta: float, samples: int) -> NDArray[np.int64]:
    """Rows of records, descents, inversions and first values, from the insertion code."""
    out = np.empty((4, samples), np.int64)
    state = on_cache_line(4 * LANES, np.uint64)
    state[:] = rng.integers(1, 2**63 - 1, 4 * LANES)
    acc = on_cache_line(5 * LANES, np.int64)  # records, descents, inversions, above, previous
    for base in range(0, samples, LANES):
        acc[:] = 0
        for j in range(1, n):
            scale = (theta + j) * 2.0**-53
            for i in range(LANES):
                s0, s1 = state[i], state[LANES + i]
                s2, s3 = state[2 * LANES + i], state[3 * LANES + i]
                bits = (rotate(s0 + s3, 23) + s0) >> uint64(11)
                s2 ^= s0
                s3 ^= s1
                state[i], state[LANES + i] = s0 ^ s3, s1 ^ s2
                state[2 * LANES + i], state[3 * LANES + i] = s2 ^ (s1 << uint64(17)), rotate(s3, 45)
                c = max(0, int(np.int64(bits) * scale + (1 - theta)))
                acc[i] += c == 0
                acc[LANES + i] += c > acc[4 * LANES + i]
                acc[2 * LANES + i] += c
                acc[3 * LANES + i] += c <= acc[3 * LANES + i]
                acc[4 * LANES + i] = c
        for i in range(min(LANES, samples - base)):
            out[0, base + i], out[1, base + i] = acc[i] + 1, acc[LANES + i]
            out[2, base + i], out[3, base + i] = acc[2 * LANES + i], n - acc[3 * LANES + i]
    return out


def timer(n: int, theta: float) -> Timer:
    """Nanoseconds an element, after checking the four means."""

    def measure() -> float:
        rng = np.random.default_rng(1)
        samples = max(102_400_000 // n, LANES)
        harmonic = (1 / (theta + np.arange(n))).sum()
        exact = (
            theta * harmonic,
            n * (n - 1) / (2 * (theta + n - 1)),
            n * (n + 1 - 2 * theta) / 4 + theta * (theta - 1) / 2 * harmonic,
            (theta + n) / (theta + 1),
        )
        for values, mean in zip(record_simd(rng, n, theta, samples), exact, strict=True):
            check_mean(values, mean)
        return min(
            time_per_unit(lambda: record_simd(rng, n, theta, samples), n * samples)
            for _ in range(3)
        )

    return measure
