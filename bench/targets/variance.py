"""Variance reduction may cost 1.3 times a plain run with the same draws. The unit is a sample."""

from harness import Target, foata

MOST_COST = 1.3

# A fractional theta takes one draw a word, as coupled samples always do.
BIASED = "record-biased --n 100 --theta 50.5"
CHAIN = "markov --example mixing --steps 100"
PACKING = "bin-packing --n 1000 --max-weight 0.8"


def against_plain(setting: str, estimator: str, samples: float) -> Target:
    settings = 2 if "--versus" in estimator else 1
    ours = foata(f"run {setting} {estimator}", int(samples / settings), settings)
    plain = foata(f"run {setting}", int(samples), 1)
    return Target(f"{setting.split()[0]} {estimator}", ours, "plain mean", plain, 1 / MOST_COST)


TARGETS = [
    against_plain(BIASED, "--control inversions", 2e7),
    against_plain(BIASED, "--antithetic", 2e7),
    against_plain(BIASED, "--stratify words", 2e7),
    against_plain(BIASED, "--stratify word:1", 2e7),
    against_plain(BIASED, "--stratify records", 2e7),
    against_plain(BIASED, "--versus theta=51.5", 2e7),
    against_plain(CHAIN, "--stratify words", 5e6),
    against_plain(PACKING, "--conditional --control weight_sum --antithetic", 5e4),
]
