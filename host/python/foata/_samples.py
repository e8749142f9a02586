"""The samples themselves, as arrays."""

import logging
import math
import threading
import warnings
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._inputs import Inputs
from ._progress import Display, Progress

# A batch of this size stays in a CPU's cache; a GPU needs more to be kept busy.
_BATCH_ENTRIES = {"cpu": 2**20, "cuda": 2**26}


class Batches:
    """An iterator of arrays with a row for each sample; see `batches`."""

    seed: int
    """The one given, or the fresh one."""
    statistics: list[str]
    """The columns' names, if `stats` was given."""
    labels: list[str]
    """If the model has names for its states or kinds, an entry k stands for `labels[k - 1]`."""
    times: list[float]
    """If `path` was given, a batch is indexed by sample, by these times, and by entry."""

    def __init__(
        self, model: str, options: dict[str, Any], size: int | None, device: str, show: Display
    ) -> None:
        if device not in _BATCH_ENTRIES:
            raise ValueError(f"device must be 'cpu' or 'cuda', not {device!r}")
        if size is not None and (size < 1 or size != int(size)):
            raise ValueError(f"batch_size must be a whole number >= 1, not {size!r}")
        inputs = Inputs()
        self._on_gpu = device == "cuda"
        self._source = source = _core.Samples(
            model, inputs.keywords(model, options), inputs.files, show, self._on_gpu
        )
        self._size = int(
            size or max(_BATCH_ENTRIES[device] // max(math.prod(source.row_shape), 1), 1)
        )
        self._left = source.count
        self._lock = threading.Lock()
        self._held: Any = None  # what was finished when Ctrl-C came
        self.seed, self.statistics, self.labels = source.seed, source.statistics, source.labels
        self.times = source.times
        logging.getLogger("foata").info("seed %d", self.seed)
        if source.caveat:
            warnings.warn(source.caveat, stacklevel=3)

    def __iter__(self) -> "Batches":
        return self

    def __next__(self) -> Any:
        with self._lock:
            batch, self._held = self._held, None
            if batch is None and self._left > 0:
                batch = self._draw(min(self._size, self._left))
            if batch is None:
                raise StopIteration
            return batch

    def _draw(self, rows: int) -> Any:
        source = self._source
        if self._on_gpu:
            drawn, raised, batch = source.on_gpu(rows)
        else:
            source.require_room(rows)
            batch = np.empty((rows, *source.row_shape), source.entry_type)
            drawn, raised = source.fill(batch)
            batch = batch if drawn == rows else batch[:drawn]
        self._left -= drawn
        if raised is not None:
            vars(raised)["result"] = batch
            self._held = batch if drawn > 0 else None
            raise raised
        return batch if drawn > 0 else None


def batches(
    model: str,
    /,
    *,
    batch_size: int | None = None,
    device: Literal["cpu", "cuda"] = "cpu",
    **options: Any,
) -> Batches:
    """The rows of `sample`, a batch at a time, in memory that does not grow with their number.

    Each batch is a new array, yours to keep. With `device="cuda"` it stays on the GPU: hand it to
    the `from_dlpack` of CuPy, PyTorch or JAX.
    """
    return Batches(model, options, batch_size, device, Display(False))


def sample(model: str, /, *, progress: Progress = None, **options: Any) -> NDArray[Any]:
    """An array with a row for each sample: the object itself or, with `stats`, those statistics.

    The keywords are the model's parameters, and `samples` (1 unless given), `stats`, `seed`,
    `first_sample`, `time_limit`, `backend`, `threads`, `simd` and `check`. Positions, values and
    kinds count from 1. Give a `seed` to be able to repeat the call.
    """
    with Display(progress) as show:
        rows = Batches(model, options, 2**64, "cpu", show)
        source = rows._source
        array: NDArray[Any] = next(rows, np.empty((0, *source.row_shape), source.entry_type))
    return array
