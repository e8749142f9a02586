"""Builds the examples against an installed copy of the library."""

import os
import re
import subprocess
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    prefix = f"-DCMAKE_PREFIX_PATH={folder / 'moved'}"
    subprocess.run(
        ["cmake", "--install", os.environ["FOATA_BUILD"], "--prefix", folder / "first"], check=True
    )
    (folder / "first").rename(folder / "moved")
    subprocess.run(
        ["cmake", "-G", "Ninja", "-S", TESTS / "installed", "-B", folder, prefix], check=True
    )
    subprocess.run(["cmake", "--build", folder], check=True)
    return folder / "examples"


@pytest.fixture(autouse=True)
def on_the_path(programs, monkeypatch):
    monkeypatch.setenv("PATH", f"{programs}{os.pathsep}{os.environ['PATH']}")


def is_near(statistic, mean):
    return abs(statistic["mean"] - mean) < 4 * statistic["standard_error"] < mean / 100


def test_the_examples_are_short():
    assert max(len(f.read_text().splitlines()) for f in (TESTS.parent / "examples").iterdir()) < 50


def test_the_commands_of_the_manual(shell):
    lines = re.findall(
        r"^    \S*(my_foata .*)", (TESTS.parent / "docs/library.md").read_text(), re.M
    )
    assert lines
    for line in lines:
        shell(line)


def test_the_library_gives_the_number_of_the_command(shell, printed):
    result = printed("foata run record-biased --n 100 --theta 50 --seed 1")
    assert shell("mean_records").stdout == f"{result['statistics']['records']['mean']:.6g}\n"


@pytest.mark.parametrize(
    ("line", "statistic", "mean"),
    [
        ("uniform --n 30 --stats spearman,records", "spearman", (30**3 - 30) / 6),
        ("ehrenfest --n 20 --steps 15 --observe 3", "left", 10 * (1 + 0.9**15)),
    ],
)
def test_own_code_gets_every_back_end_and_shards(shell, printed, line, statistic, mean):
    run = f"my_foata run {line} --samples 20001 --seed 1"
    whole = printed(run)["statistics"]
    assert is_near(whole[statistic], mean)
    devices = printed("my_foata devices")
    ways = [
        "--backend reference",
        *(f"--backend cpu --simd {isa}" for isa in devices["cpu"]["simd"]),
    ]
    for way in ways + ["--backend cuda"] * devices["cuda"]["usable"]:
        assert printed(f"{run} {way}")["statistics"] == whole
    shell(f"for k in 1 2 3; do {run} --shard $k/3 -o part$k.json; done")
    assert printed("my_foata merge part?.json")["statistics"] == whole


def test_an_own_statistic_measures_data_and_has_an_exact_law(shell, printed):
    shell("echo 3 2 1 > reversed.txt")
    assert (
        printed("my_foata measure reversed.txt --stats spearman")["statistics"]["spearman"]["mean"]
        == 8
    )
    law = printed("my_foata exact uniform --n 5 --stats spearman --distribution")
    assert law["statistics"]["spearman"]["exact"]["mean"] == pytest.approx(20)


@pytest.mark.parametrize("command", ["run", "sample", "run --backend reference"])
@pytest.mark.parametrize(("n", "cause"), [(6, "faulty is NaN"), (7, "too orderly")])
def test_a_failing_statistic_names_a_sample_that_can_be_drawn_again(shell, command, n, cause):
    name, _, backend = command.partition(" ")
    line = f"my_foata {name} uniform --n {n} --stats faulty --samples 1e5 --seed 5 {backend}"
    message = shell(line, code=3).stderr
    assert cause in message
    again = re.search(r"--seed 5 --first-sample \d+", message)[0]
    assert shell(f"foata sample uniform --n {n} {again}").stdout.startswith("1 2 3 4 ")
