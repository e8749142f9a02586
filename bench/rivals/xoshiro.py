"""xoshiro256++ for numba, a block of words at a time."""

from typing import Any

import numpy as np
from numba import njit, uint32, uint64
from numpy.typing import NDArray

from rivals.aligned import on_cache_line

Words = NDArray[np.uint64]

BLOCK = 256
STREAMS = 16


@njit(error_model="numpy")
def fill(state: Words, words: Words) -> None:
    """Streams side by side, which the compiler vectorises."""
    for first in range(0, BLOCK, STREAMS):
        for k in range(STREAMS):
            a, b = state[k], state[STREAMS + k]
            c, d = state[2 * STREAMS + k] ^ a, state[3 * STREAMS + k]
            words[first + k] = ((a + d) << uint64(23) | (a + d) >> uint64(41)) + a
            d ^= b
            state[k], state[STREAMS + k] = a ^ d, b ^ c
            state[2 * STREAMS + k] = c ^ (b << uint64(17))
            state[3 * STREAMS + k] = d << uint64(45) | d >> uint64(19)


def fresh_state() -> Words:
    state: Words = on_cache_line(4 * STREAMS, np.uint64)
    state[:] = np.random.default_rng(1).integers(0, 2**64, 4 * STREAMS, np.uint64)
    return state


@njit(inline="always")
def below(bits: Any, count: Any) -> Any:
    """From the low 32 bits, and so slightly biased, which foata's draws are not."""
    return uint32(uint64(uint32(bits)) * uint64(count) >> uint64(32))
