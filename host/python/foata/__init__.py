"""Monte Carlo for random discrete structures, on GPUs and SIMD CPUs.

    >>> result = foata.run("record-biased", n=100, theta=50, samples=10**8)
    >>> result.statistics["records"].mean

The functions are the commands of the `foata` program, and their keywords are its options, with
underscores for dashes. `print(foata.models())` lists the models. Bad input raises ValueError.
"""

import os

from . import _core
from ._commands import (
    compare,
    devices,
    exact,
    explore,
    fit,
    load,
    measure,
    merge,
    models,
    run,
    sweep,
    verify,
)
from ._core import CheckFailed
from ._figure import Figure, plot
from ._result import Record, Result
from ._samples import Batches, batches, sample

__all__ = [
    "Batches",
    "CheckFailed",
    "Figure",
    "Record",
    "Result",
    "batches",
    "compare",
    "devices",
    "exact",
    "explore",
    "fit",
    "load",
    "measure",
    "merge",
    "models",
    "plot",
    "run",
    "sample",
    "sweep",
    "verify",
]
__version__: str = _core.version

# A child of multiprocessing would wait for ever on OpenMP threads that it does not have.
os.register_at_fork(before=_core.end_threads)
