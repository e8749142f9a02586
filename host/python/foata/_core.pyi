from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

_Keywords = dict[str, list[str]]
_Inputs = list[tuple[str, bytes, NDArray[np.uint8]]]
_Show = Callable[[float, str], None]

version: str

class CheckFailed(RuntimeError): ...

def main(words: list[str], /) -> int: ...
def call(
    command: str,
    model: str,
    operands: list[str],
    keywords: _Keywords,
    inputs: _Inputs,
    show: _Show,
    /,
) -> tuple[str, str, BaseException | None]: ...
def file_parameters(model: str, /) -> list[str]: ...
def describe_options(command: str, /) -> list[str]: ...
def load(path: str, /) -> str: ...
def save(path: str, content: bytes, /) -> None: ...
def end_threads() -> None: ...

class Samples:
    count: int
    row_shape: list[int]
    times: list[float]
    entry_type: str
    statistics: list[str]
    labels: list[str]
    seed: int
    caveat: str
    def __init__(
        self, model: str, keywords: _Keywords, inputs: _Inputs, show: _Show, on_gpu: bool, /
    ) -> None: ...
    def require_room(self, rows: int, /) -> None: ...
    def fill(self, rows: NDArray[Any], /) -> tuple[int, BaseException | None]: ...
    def on_gpu(self, rows: int, /) -> tuple[int, BaseException | None, Any]: ...
