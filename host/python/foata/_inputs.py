"""Python values as the words and the input files of a command."""

import csv
import io
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core

LentFile = tuple[str, bytes, NDArray[np.uint8]]

_NO_VALUES = np.empty(0, np.uint8)


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def _word(value: object) -> str:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0:
        return f"[{','.join(_words(value))}]"
    # The shortest decimal of a float32 is another number than the one it holds.
    return repr(float(value)) if isinstance(value, float | np.floating) else str(value)


def _words(value: object) -> list[str]:
    if isinstance(value, bool | np.bool_):
        return []
    if isinstance(value, Mapping):
        return [f"{name}={_word(each)}" for name, each in value.items()]
    if isinstance(value, Iterable) and not is_path(value) and getattr(value, "ndim", 1) > 0:
        return [_word(each) for each in value]
    return [_word(value)]


def _is_row(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


class Inputs:
    """Each method that takes data returns the name under which the engine finds it."""

    def __init__(self) -> None:
        self.files: list[LentFile] = []

    def keywords(self, model: str, options: Mapping[str, Any]) -> dict[str, list[str]]:
        files = _core.file_parameters(model) if model else []
        return {
            name: [self.parameter(name, value)] if name in files else _words(value)
            for name, value in options.items()
            if value is not None and value is not False and value is not np.False_
        }

    def text(self, name: str, text: str) -> str:
        return self._lend(name, text.encode())

    def numbers(self, name: str, data: Any) -> str:
        """One list of numbers, or one in each row."""
        if is_path(data):
            return _word(data)
        if hasattr(data, "columns"):
            return self.text(name, data.to_csv(index=False))
        has_rows = isinstance(data, list | tuple) and all(map(_is_row, data))
        if has_rows and len(set(map(len, data))) > 1:
            return self._rows(name, data)
        array = np.asarray(data)
        if array.dtype.kind == "O" and array.ndim in (1, 2):  # such as fractions
            return self._rows(name, np.atleast_2d(array))
        if not array.flags.f_contiguous:
            array = np.ascontiguousarray(array)
        if array.dtype.kind not in "biuf":
            raise ValueError(f"{name} must be a path or hold numbers, not {array.dtype}")
        header = io.BytesIO()
        np.lib.format.write_array_header_1_0(
            header, np.lib.format.header_data_from_array_1_0(array)
        )
        return self._lend(name, header.getvalue(), array.ravel("K").view(np.uint8))

    def labels(self, name: str, data: Any, options: dict[str, Any]) -> str:
        """One sequence of labels, or one in each row. Adds the options that say which."""
        if is_path(data) or hasattr(data, "columns"):
            return self.numbers(name, data)
        rows = list(data)
        options["no_header"] = True
        if rows and all(map(_is_row, rows)):
            return self._rows(name, rows)
        options["column"] = 1
        return self._rows(name, ([label] for label in rows))

    def parameter(self, name: str, data: Any) -> str:
        if hasattr(data, "tocsr"):
            import scipy.io

            file = io.BytesIO()
            scipy.io.mmwrite(file, data.tocsr().astype(float), precision=17, symmetry="general")
            return self._lend(name, file.getvalue())
        if hasattr(data, "columns"):
            return self.text(name, data.to_csv(index=name == "matrix"))
        if is_path(data) or name == "matrix" or not _is_row(data):
            return self.numbers(name, data)
        # Weights count as the decimals that they print as.
        return self._rows(name, (row if _is_row(row) else [row] for row in data))

    def _rows(self, name: str, rows: Iterable[Iterable[object]]) -> str:
        file = io.StringIO()
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
        return self.text(name, file.getvalue())

    def _lend(self, name: str, head: bytes, values: NDArray[np.uint8] = _NO_VALUES) -> str:
        self.files.append((f"<{name}>", head, values))
        return f"<{name}>"
