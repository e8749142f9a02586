"""The other samplers, models and statistics of permutations. The unit is an element."""

import json
import subprocess

from harness import BUILD, Target, cpp_benchmark, foata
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
        options = command.split(" --stats")[0].split()[1:] + ["--n", str(n), "--stats", checked]
        run = [str(BUILD / "foata"), "run", *options, "--samples", str(10**8 // n), "--json"]
        result = json.loads(subprocess.run(run, check=True, capture_output=True).stdout)
        return float(result["statistics"][checked]["mean"])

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
        for n in (*SIZES, 10**7)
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
