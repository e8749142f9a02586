"""Times foata beside its rivals, in turns, and prints each ratio with its target."""

import argparse
import importlib
import pkgutil
import sys

import targets
from harness import Target


def all_targets() -> list[Target]:
    modules = (found.name for found in pkgutil.iter_modules(targets.__path__))
    return [
        target for name in modules for target in importlib.import_module(f"targets.{name}").TARGETS
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="time only the work whose name has all of these")
    parser.add_argument("--rounds", type=int, default=3, help="the best of this many counts")
    options = parser.parse_args()

    print("| Work | foata, ns | Rival | Rival, ns | Ratio | Target |\n|---|--:|---|--:|--:|--:|")
    missed = 0
    for target in all_targets():
        if not all(word in target.work for word in options.words):
            continue
        rounds = [(target.ours(), target.rival()) for _ in range(options.rounds)]
        ours, rival = (min(times) for times in zip(*rounds, strict=True))
        is_missed = rival / ours < target.ratio
        missed += is_missed
        print(
            f"| {target.work} | {ours:.3g} | {target.rival_name} | {rival:.3g} "
            f"| {rival / ours:.3g} | {target.ratio:g}{' (missed)' if is_missed else ''} |",
            flush=True,
        )
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
