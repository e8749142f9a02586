"""The commands that return a result."""

import os
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from . import _core
from ._inputs import Inputs
from ._progress import Display, Progress
from ._result import Result

Path = str | os.PathLike[str]
Function = TypeVar("Function", bound=Callable[..., object])


def call(
    command: str,
    options: dict[str, Any],
    *,
    model: str = "",
    operands: Iterable[str] = (),
    inputs: Inputs | None = None,
    progress: Progress = False,
) -> Result:
    inputs = inputs or Inputs()
    keywords = inputs.keywords(model, options)
    with Display(progress) as show:
        document, text, raised = _core.call(
            command, model, list(operands), keywords, inputs.files, show
        )
    result = Result(document, text, inputs.files if model else ())
    if raised is not None:
        vars(raised)["result"] = result
        raise raised
    return result


def documents(results: Iterable[Result | Path], inputs: Inputs) -> list[str]:
    return [
        inputs.text(f"result {number}", each.to_json())
        if isinstance(each, Result)
        else os.fspath(each)
        for number, each in enumerate(results, 1)
    ]


def _with_options(function: Function) -> Function:
    """Ends the docstring with the options that the command declares."""
    lines = "".join(f"\n        {line}" for line in _core.describe_options(function.__name__))
    function.__doc__ = f"{(function.__doc__ or '').rstrip()}\n\n    Options:{lines}"
    return function


@_with_options
def run(model: str, /, *, progress: Progress = None, **options: Any) -> Result:
    """Simulates, and gives each statistic beside its exact value.

    The keywords are the model's parameters, which `models(model)` lists, and the options below.
    `progress` is True or False for a bar, or a function that takes the share done. After Ctrl-C,
    the KeyboardInterrupt's `result` holds the samples that were finished.
    """
    return call("run", options, model=model, progress=progress)


@_with_options
def exact(model: str, /, **options: Any) -> Result:
    """Exact answers, with no sampling."""
    return call("exact", options, model=model)


@_with_options
def sweep(model: str, /, *, progress: Progress = None, **options: Any) -> Result:
    """Runs over parameters given as lists, or as ranges such as "1e2..1e8", and fits growth."""
    return call("sweep", options, model=model, progress=progress)


@_with_options
def explore(model: str, /, *, progress: Progress = None, **options: Any) -> Result:
    """The statistics of single samples, for scatter plots, fits and box plots."""
    return call("explore", options, model=model, progress=progress)


@_with_options
def compare(model: str, /, *, progress: Progress = None, **options: Any) -> Result:
    """Two settings on common random numbers, or estimators side by side."""
    return call("compare", options, model=model, progress=progress)


@_with_options
def verify(*topics: str, progress: Progress = None, **options: Any) -> Result:
    """Checks the published claims of some topics or, with `claim`, your own about one model.

    A claim that fails raises nothing: look at the `verdict` of each of the result's `claims`.
    """
    if options.get("claim") is None:
        return call("verify", options, operands=topics, progress=progress)
    model = topics[0] if topics else ""
    return call("verify", options, model=model, operands=topics[1:], progress=progress)


@_with_options
def measure(data: Any, /, **options: Any) -> Result:
    """The statistics of a permutation, of each row of an array, or of those in a file."""
    inputs = Inputs()
    return call("measure", options, operands=[inputs.numbers("data", data)], inputs=inputs)


@_with_options
def fit(model: str, data: Any, /, **options: Any) -> Result:
    """Estimates record-biased, ewens or mallows from permutations, or markov from sequences."""
    inputs = Inputs()
    is_chain = model == "markov"
    name = inputs.labels("data", data, options) if is_chain else inputs.numbers("data", data)
    return call("fit", options, operands=[model, name], inputs=inputs)


@_with_options
def merge(*shards: Result | Path | Iterable[Result | Path], **options: Any) -> Result:
    """Joins shards, given as results or files, or as lists of them.

    If saved shards had an input from memory, give it again, as in `matrix=array`.
    """
    parts = [
        part
        for shard in shards
        for part in ([shard] if isinstance(shard, Result | str | os.PathLike) else shard)
    ]
    inputs = Inputs()
    for name in options.keys() - {"output", "plot"}:
        if isinstance(options[name], Iterable) and not isinstance(options[name], str):
            inputs.parameter(name, options.pop(name))
    inputs.files += next((part._inputs for part in parts if isinstance(part, Result)), ())
    return call("merge", options, operands=documents(parts, inputs), inputs=inputs)


def load(path: Path, /) -> Result:
    """Opens a result that was saved by `Result.save`, by `output=` or by the command's -o."""
    return Result(_core.load(os.fspath(path)))


def models(*names: str) -> Result:
    """Lists the models, or explains the parameters and statistics of those named."""
    return call("models", {}, operands=names)


def devices() -> Result:
    """The hardware that can be used, or why it cannot."""
    return call("devices", {})
