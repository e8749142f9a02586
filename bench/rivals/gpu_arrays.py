#!/usr/bin/env python3
"""The four statistics at n = 100, theta = 50 as CuPy array code. Prints elements per second."""

import sys
import time

import cupy

N, THETA, SAMPLES = 100, 50.0, 2_000_000
EXACT_MEANS = (55.2654291823894, 33.2214765100671, 1379.00301496854, 2.94117647058824)


def means(rng: cupy.random.Generator) -> list[float]:
    scale = (THETA + cupy.arange(N))[:, None]
    code = cupy.maximum((rng.random((N, SAMPLES)) * scale + (1 - THETA)).astype(cupy.int32), 0)
    above = cupy.zeros(SAMPLES, cupy.int32)
    for row in code[1:]:
        above += row <= above
    statistics = ((code == 0).sum(0), (code[1:] > code[:-1]).sum(0), code.sum(0), N - above)
    return [float(values.mean()) for values in statistics]


def main() -> None:
    rng = cupy.random.default_rng(1)
    if any(
        abs(mean / exact - 1) > 0.01 for mean, exact in zip(means(rng), EXACT_MEANS, strict=True)
    ):
        sys.exit("the array version is wrong")
    start, rounds = time.perf_counter(), 0
    while time.perf_counter() - start < 1:
        means(rng)
        rounds += 1
    print(f"{rounds * N * SAMPLES / (time.perf_counter() - start):.4g}")


if __name__ == "__main__":
    main()
