"""The main job: record-biased permutations. The unit is an element."""

from harness import Target, Timer, cpp_benchmark, foata
from rivals import record_simd


def record_biased(command: str, n: int, options: str, elements: float, threads: int = 1) -> Timer:
    return foata(f"{command} record-biased --n {n} {options}", int(elements / n), n, threads)


def textbook(name: str) -> Timer:
    return cpp_benchmark("foata_textbook", name)


def against_record_simd(n: int, theta: float, ratio: float) -> Target:
    ours = record_biased("run", n, f"--theta {theta}", 3.84e9)  # whole vectors at n = 1e7
    work = f"four statistics, n={n}, theta={theta:g}"
    return Target(work, ours, "numba, SIMD", record_simd.timer(n, float(theta)), ratio)


def whole_permutations(n: int) -> Target:
    ours = record_biased("sample", n, "--theta n/2", 1e8)
    rival = textbook(f"sample/{n}/{n // 2}")
    return Target(f"whole permutations, n={n}", ours, "textbook sample", rival, 2)


MAIN_JOB = record_biased("run", 100, "--theta 50", 3e9)

TARGETS = [
    against_record_simd(100, 50, 2),
    against_record_simd(100, 50.5, 1.3),
    against_record_simd(100_000, 50_000, 1.3),
    against_record_simd(100_000, 0.5, 1.3),
    against_record_simd(10**7, 5e6, 1.3),
    Target(
        "four statistics, n=100, theta=50", MAIN_JOB, "textbook C++", textbook("record/100/50"), 100
    ),
    Target(
        "the same on two threads",
        record_biased("run", 100, "--theta 50", 6e9, threads=2),
        "one thread",
        MAIN_JOB,
        1.8,
    ),
    Target(
        "four statistics with AVX2",
        record_biased("run", 100, "--theta 50 --simd avx2", 1e9),
        "textbook C++",
        textbook("record/100/50"),
        35,
    ),
    Target(
        "whole permutations, n=100",
        record_biased("sample", 100, "--theta 50", 1e9),
        "std::shuffle",
        textbook("shuffle/100/1"),
        2,
    ),
    *(whole_permutations(n) for n in (300, 3000, 10**5, 10**6, 10**7)),
    Target(
        "64x64 grid, n=100000",
        record_biased("run", 100_000, "--theta n/2 --grid 64", 3e8),
        "textbook sample",
        textbook("sample/100000/50000"),
        5,
    ),
]
