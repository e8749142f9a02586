"""Figures, which gnuplot draws."""

import os
import tempfile
from collections.abc import Sequence
from typing import Any

from ._commands import Path, call, documents
from ._inputs import Inputs
from ._result import Result


class Figure:
    """Shows itself in a notebook."""

    def __init__(self, results: Sequence[Result | Path], options: dict[str, Any]) -> None:
        self._results = results
        self._options = options
        self._png: bytes | None = None

    def save(self, path: Path) -> None:
        """Writes it as .png, .svg or .pdf."""
        inputs = Inputs()
        operands = documents(self._results, inputs)
        call("plot", self._options | {"output": path}, operands=operands, inputs=inputs)
        if os.fspath(path).lower().endswith(".png") and os.path.isfile(path):
            with open(path, "rb") as file:
                self._png = file.read()

    def _repr_png_(self) -> bytes | None:
        if self._png is None:
            with tempfile.TemporaryDirectory() as folder:
                self.save(os.path.join(folder, "figure.png"))
        return self._png


def plot(*results: Result | Path, output: Path | None = None, **options: Any) -> Figure:
    """Draws results, alone or on common axes, and saves the figure if `output` names a file.

    The other options are `stats`, `columns`, `log` and `title`.
    """
    figure = Figure(results, options)
    if output is None:
        figure._repr_png_()  # so that bad options fail here
    else:
        figure.save(output)
    return figure
