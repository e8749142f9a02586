"""The other samplers, models and statistics of permutations. The unit is an element."""

from harness import Target, cpp_benchmark, foata, mean_from_foata
from rivals import permutations


def linear_sampler(sampler: str, n: int) -> Target:
    ours = foata(f"sample record-biased --sampler {sampler} --n {n} --theta n/2", 10**8 // n, n)
    rival = cpp_benchmark("foata_textbook", f"sample/{n}/{n // 2}")
    return Target(f"{sampler} sampler, n={n}", ours, "textbook sample", rival, 2)


def against_numba(
    work: str, command: str, kernel: permutations.Kernel, n: int, parameter: float, checked: str
) -> Target:
    """`checked` is the statistic that the kernel returns; foata supplies its mean."""

    def mean() -> float:
        model = command.split(" --stats")[0].split(maxsplit=1)[1]
        return mean_from_foata(f"{model} --n {n}", checked, 10**8 // n)

    ours = foata(f"{command} --n {n}", 5 * 10**7 // n, n)
    return Target(
        f"{work}, n={n}", ours, "numba", permutations.timer(kernel, n, parameter, mean), 2
    )


SIZES = (100, 100_000)
BIASED = "run record-biased --theta n/2 --stats"
PATTERNS = ",".join(f"pattern_{order}" for order in (123, 132, 213, 231, 312, 321))

TARGETS = [
    *(
        linear_sampler(name, n)
        for name in ("restaurant", "word", "diagram")
        for n in (*SIZES, 10**6, 10**7)
    ),
    *(
        against_numba(
            "Ewens samples", "sample ewens --theta n/2", permutations.ewens, n, n / 2, "first"
        )
        for n in (10, *SIZES)
    ),
    against_numba(
        "Mallows samples", "sample mallows --q 0.96", permutations.mallows, 100, 0.96, "first"
    ),
    *(against_numba("LIS", f"{BIASED} lis", permutations.lis, n, n / 2, "lis") for n in SIZES),
    *(
        against_numba(
            "patterns", f"{BIASED} {PATTERNS}", permutations.patterns, n, n / 2, "pattern_132"
        )
        for n in SIZES
    ),
]
