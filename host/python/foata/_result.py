"""What a command returns: its JSON document, read by attribute."""

import functools
import html
import json
import math
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core
from ._inputs import LentFile

if TYPE_CHECKING:
    from ._figure import Figure

Row = dict[str, Any]


def _is_numeric(value: object) -> bool:
    if isinstance(value, list):
        return bool(value) and all(map(_is_numeric, value))
    return value is None or value == "Infinity" or isinstance(value, int | float)


def _member(name: str, value: Any) -> Any:
    if isinstance(value, dict):
        return Record(value)
    if isinstance(value, list):
        lengths = {len(row) if isinstance(row, list) else None for row in value}
        if len(lengths) != 1 or not _is_numeric(value):
            return [_member(name, each) for each in value]
        array = np.array(value)
        return array.astype(float) if array.dtype.kind in "OU" else array
    if value == "Infinity":
        return math.inf
    return int(value) if name == "seed" and isinstance(value, str) else value


class Record(Mapping[str, Any]):
    """A JSON object. Its members are items and attributes; lists of numbers are NumPy arrays."""

    def __init__(self, members: Row) -> None:
        self._members = members

    def __getitem__(self, name: str) -> Any:
        return _member(name, self._members[name])

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._members:
            raise AttributeError(f"there is no '{name}' here, only {', '.join(self._members)}")
        return self[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)

    def __eq__(self, other: object) -> bool:
        return self._members == (other._members if isinstance(other, Record) else other)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._members]

    def __repr__(self) -> str:
        shown: dict[type, str] = {dict: "{...}", list: "[...]"}
        members = (f"{k}={shown.get(type(v)) or repr(self[k])}" for k, v in self._members.items())
        return f"Record({', '.join(members)})"


def _cells(members: Row, prefix: str = "") -> Row:
    """The single values, with those of `exact` as exact_mean and so on."""
    row: Row = {}
    for name, value in members.items():
        if isinstance(value, dict) and name != "histogram":
            row |= _cells(value, f"{prefix}{name}_")
        elif not isinstance(value, dict | list):
            row[prefix + name] = _member(name, value)
    return row


def _rows(point: Row) -> list[Row]:
    statistics = point["statistics"]
    setting = point.get("parameters", {})
    if statistics and all("values" in each for each in statistics.values()):
        samples = zip(*(each["values"] for each in statistics.values()), strict=True)
        return [setting | dict(zip(statistics, values, strict=True)) for values in samples]
    about = _cells({name: point[name] for name in ("samples", "seed") if name in point})
    return [
        setting | {"statistic": name} | about | _cells(each) | _cells(estimator)
        for name, each in statistics.items()
        for estimator in each.get("estimators", [{}])
    ]


class Result:
    """The document that the command prints under --json.

    Its members are attributes, as in `result.statistics["records"].mean`. Iterating gives the rows
    of its table, so `pandas.DataFrame(result)` works. Printing gives the command's text.
    """

    def __init__(self, document: str, text: str = "", inputs: Sequence[LentFile] = ()) -> None:
        self._json = document
        self._text = text
        self._inputs = inputs  # a merge builds the model again

    @functools.cached_property
    def _document(self) -> Row:
        return self.to_dict()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(Record(self._document), name)

    def __getitem__(self, name: str) -> Any:
        return Record(self._document)[name]

    def __contains__(self, name: object) -> bool:
        return name in self._document

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._document]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.table())

    def to_json(self) -> str:
        """The document's text."""
        return self._json

    def to_dict(self) -> Row:
        """The document, as plain dictionaries and lists."""
        document: Row = json.loads(self._json)
        return document

    def table(self) -> list[Row]:
        """A row for each statistic at each point, for each claim, or for each measured sample."""
        document = self._document
        for listing in "claims", "models":
            if listing in document:
                return [_cells(each) for each in document[listing]]
        if "points" not in document and "statistics" not in document:
            return [_cells(document)]
        return [row for point in document.get("points", [document]) for row in _rows(point)]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the document, which `load`, `merge` and the `foata` command read."""
        _core.save(os.fspath(path), self._json.encode())

    def plot(self, **options: Any) -> "Figure":
        """The result's figure; see `foata.plot`."""
        from ._figure import plot

        return plot(self, **options)

    def __repr__(self) -> str:
        return self._text.rstrip() or "\n".join(repr(Record(row)) for row in self.table()[:100])

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"
