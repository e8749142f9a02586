"""The fastest CPU rivals for the static models of partitions: NumPy, or else numba."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from harness import Timer, check_mean, time_per_unit

# So many numbers at a time stay in cache.
AT_ONCE = 150_000
ROUNDS = 40


def dirichlet_timer(weights: list[float]) -> Timer:
    """The unit is a share."""
    rng = np.random.default_rng(1)
    rows = AT_ONCE // len(weights)
    check_mean(rng.dirichlet(weights, rows)[:, 0], weights[0] / sum(weights))
    return lambda: time_per_unit(
        lambda: [rng.dirichlet(weights, rows).size for _ in range(ROUNDS)],
        ROUNDS * rows * len(weights),
    )


def multinomial_timer(n: int, k: int) -> Timer:
    """The unit is a count."""
    rng = np.random.default_rng(1)
    rows, equal = AT_ONCE // k, np.full(k, 1 / k)
    check_mean(rng.multinomial(n, equal, rows)[:, 0], n / k)
    return lambda: time_per_unit(
        lambda: [rng.multinomial(n, equal, rows).size for _ in range(ROUNDS)], ROUNDS * rows * k
    )


@njit(error_model="numpy")
def largest_sticks(rng: np.random.Generator, alpha: float, samples: int) -> NDArray[np.float64]:
    """For theta = 0, with the same two tests for stopping as ours."""
    largest = np.zeros(samples)
    for sample in range(samples):
        rest, best, shape = 1.0, 0.0, alpha
        while rest > best * max(1.0, shape / 64):
            own = rng.standard_normal() ** 2 / 2 if alpha == 0.5 else rng.standard_gamma(1 - alpha)
            part = rest * own / (own + rng.standard_gamma(shape))
            rest, best, shape = rest - part, max(best, part), shape + alpha
        largest[sample] = best
    return largest


def largest_stick_timer(alpha: float, mean: float, samples: int) -> Timer:
    """The unit is a sample."""
    rng = np.random.default_rng(1)
    check_mean(largest_sticks(rng, alpha, samples), mean)
    return lambda: time_per_unit(lambda: largest_sticks(rng, alpha, samples), samples)


@njit(error_model="numpy")
def free_excursions(words: NDArray[np.uint64]) -> NDArray[np.int64]:
    """A walk to each row, of a step to each bit. Far from 0, a word's steps are taken at once."""
    found = np.zeros((len(words), 2), np.int64)
    for sample in range(len(words)):
        height = current = count = longest = 0
        for word in words[sample]:
            ups = np.int64(word - (word >> np.uint64(1) & np.uint64(0x5555555555555555)))
            if abs(height) > 32:
                ups = (ups & 0x3333333333333333) + (ups >> 2 & 0x3333333333333333)
                height += int(((ups + (ups >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56)
                height, current = height - 32, current + 32
                continue
            for shift in range(0, 64, 2):
                height, current = height + int(ups >> shift & 3) - 1, current + 1
                if height == 0:
                    count, longest, current = count + 1, max(longest, current), 0
        found[sample] = count + (current > 0), max(longest, current)
    return found


@njit(error_model="numpy")
def bridge_excursions(rng: np.random.Generator, n: int, samples: int) -> NDArray[np.int64]:
    found = np.zeros((samples, 2), np.int64)
    for sample in range(samples):
        ups_left, last_zero, count, longest = n, 2 * n, 0, 0
        for left in range(2 * n, 0, -2):
            ups_left -= int(rng.random() * left) < ups_left
            ups_left -= int(rng.random() * (left - 1)) < ups_left
            if 2 * ups_left == left - 2:
                count, longest, last_zero = count + 1, max(longest, last_zero - left + 2), left - 2
        found[sample] = count, longest // 2
    return found


def excursions_timer(n: int, walk: str) -> Timer:
    """The unit is a step of the walk; n is a multiple of 32."""
    rng = np.random.default_rng(1)
    samples = (400_000_000 if walk == "free" else 20_000_000) // n

    def work() -> NDArray[np.int64]:
        if walk == "bridge":
            return np.asarray(bridge_excursions(rng, n, samples))
        rounds = range(0, samples, 200)
        draw = rng.bit_generator.random_raw
        return np.vstack([free_excursions(draw((min(200, samples - k), n // 32))) for k in rounds])

    returns = np.prod(1 - 1 / (2 * np.arange(1, n + 1)))  # P(at 0 after 2n steps)
    check_mean(work()[:, 0], float(1 / returns - 1 if walk == "bridge" else 2 * n * returns))
    return lambda: time_per_unit(work, 2 * n * samples)
