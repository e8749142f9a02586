"""A sweep against the same work as one run. The unit is an element."""

from harness import Target, foata

MODEL = "record-biased --n 100 --theta"

TARGETS = [
    Target(
        "a sweep of one point",
        foata(f"sweep {MODEL} 50", 20_000_000, 100),
        "run",
        foata(f"run {MODEL} 50", 20_000_000, 100),
        1 / 1.1,
    ),
    Target(
        "a sweep of 100 points on two threads",
        foata(f"sweep {MODEL} 1..100:+1", 400_000, 100 * 100, threads=2),
        "one run as long",
        foata(f"run {MODEL} 50", 40_000_000, 100, threads=2),
        1 / 1.1,
    ),
]
