"""Uniform sequences with no equal neighbours. The unit is a sequence."""

from harness import Target, foata

TARGETS = [
    Target(
        f"no-repeat, {command}, counts 6,12,12",
        foata(f"{command} no-repeat --counts 6,12,12", 10_000_000, 1),
        "2e6 a second",
        lambda: 1e9 / 2e6,
        1,
    )
    for command in ("sample", "run")
]
