"""Times the same jobs through the command line, C++ and Python, on one thread."""

import json
import subprocess
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from harness import BUILD, time_per_unit

sys.path.insert(0, str(BUILD / "python"))
import foata  # noqa: E402

COMMON: dict[str, Any] = {"seed": 1, "backend": "cpu", "threads": 1}


def best_seconds(work: Callable[[], object], rounds: int) -> float:
    return min(time_per_unit(work, 1e9) for _ in range(rounds))


def example_options(example: str) -> dict[str, Any]:
    words = example.replace("'", "").split()
    return {name[2:]: text for name, text in zip(words[::2], words[1::2], strict=True)}


def time_job(model: str, options: dict[str, Any], rounds: int) -> list[float]:
    """The seconds of the whole command, of the C++ call within it, and of the Python call."""
    words = [word for name, text in options.items() for word in (f"--{name}", str(text))]
    command = [str(BUILD / "foata"), "run", model, *words, "--json"]
    keywords = {name.replace("-", "_"): text for name, text in options.items()}
    printed: list[bytes] = []
    whole = best_seconds(lambda: printed.append(subprocess.check_output(command)), rounds)
    return [
        whole,
        min(json.loads(text)["seconds"] for text in printed),
        best_seconds(lambda: foata.run(model, **keywords), rounds),
    ]


def main(seconds: float = 0.1) -> None:
    print("| Job | Command, ms | C++, ms | Python, ms |\n|---|--:|--:|--:|")
    main_job: dict[str, Any] = {"n": 100, "theta": 50} | COMMON
    jobs: list[tuple[str, str, dict[str, Any], int]] = [
        ("the main job, 100 samples", "record-biased", main_job | {"samples": 100}, 200),
        ("the main job, 6e7 samples", "record-biased", main_job | {"samples": 6e7}, 3),
    ]
    for model in foata.models().models:
        options = example_options(model.example) | COMMON
        trial = {name.replace("-", "_"): text for name, text in options.items()}
        samples = max(foata.run(model.name, **trial, time_limit=seconds).samples, 1)
        jobs.append(
            (f"{model.name}, {samples:.2g} samples", model.name, options | {"samples": samples}, 3)
        )
    for name, model_name, options, rounds in jobs:
        times = " | ".join(f"{1e3 * each:.4g}" for each in time_job(model_name, options, rounds))
        print(f"| {name} | {times} |", flush=True)

    rows = np.tile(np.arange(1, 101, dtype=np.uint32), (10**6, 1))
    shuffle = np.random.default_rng(1).permuted
    ours = best_seconds(lambda: foata.sample("record-biased", **main_job, samples=10**6), 3)
    rival = best_seconds(lambda: shuffle(rows, axis=1), 3)
    print(
        f"\nfoata.sample at n=100: {10 * ours:.3g} ns an element; Generator.permuted "
        f"{10 * rival:.3g}; ratio {rival / ours:.3g}, target 5"
    )


if __name__ == "__main__":
    main()
