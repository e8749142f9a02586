"""Arrays for the loops that numba vectorises."""

from typing import Any

import numpy as np
from numba import njit

LINE = 64


@njit(inline="always")
def on_cache_line(size: int, dtype: Any) -> Any:
    """Zeros. Left to the allocator's luck, vectors straddle lines and take up to twice as long."""
    spacious = np.zeros(size + LINE, dtype)
    first = (-np.int64(spacious.ctypes.data) & (LINE - 1)) // spacious.itemsize
    return spacious[first : first + size]
