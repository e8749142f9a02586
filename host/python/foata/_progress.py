"""Shows how far a job has come."""

import sys
from collections.abc import Callable

Progress = bool | Callable[[float], object] | None


class Display:
    """A context in which the engine reports to it, about ten times a second."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._width = 0

    def __call__(self, share: float, bar: str) -> None:
        if self._progress is None:
            self._progress = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        if callable(self._progress):
            self._progress(share)
        elif self._progress:
            self._width = max(self._width, len(bar))
            print(f"\r{bar:{self._width}}", end="", file=sys.stderr, flush=True)

    def __enter__(self) -> "Display":
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)
