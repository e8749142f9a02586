"""The package gives the command line's numbers, in Python's forms."""

import math
import pickle
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import foata

MAIN_JOB = {"n": 100, "theta": 50, "samples": 10**4, "seed": 7}
MATRIX = np.array([[0.5, 0.5, 0], [0.25, 0.5, 0.25], [0, 1 / 3, 2 / 3]])


def test_run_gives_the_numbers_of_the_command(printed):
    result = foata.run("record-biased", **MAIN_JOB, grid=4, covariance=True)
    expected = printed(
        "foata run record-biased --n 100 --theta 50 --samples 1e4 --seed 7 --grid 4 --covariance"
    )
    for member in "statistics", "grid", "covariance", "parameters":
        assert result.to_dict()[member] == expected[member]
    records = result.statistics["records"]
    assert records.mean == expected["statistics"]["records"]["mean"]
    assert records.exact.mean == pytest.approx(55.26543)
    assert records.histogram.counts.sum() == result.samples == 10**4
    assert result.grid.mass.shape == (4, 4)
    assert result.seed == 7
    assert "inversions" in str(result)
    assert "&lt;" not in result._repr_html_()


def test_every_model_runs_its_example_as_the_command_does(printed):
    for model in foata.models().models:
        words = model.example.replace("'", "").removeprefix("--").split(" --")
        options = {
            name.replace("-", "_"): value or True
            for name, _, value in (word.partition(" ") for word in words)
        }
        options |= {"samples": 8, "seed": 3}
        line = " ".join(
            f"--{name.replace('_', '-')}" + ("" if value is True else f" '{value}'")
            for name, value in options.items()
        )
        result = foata.run(model.name, **options).to_dict()
        assert result["statistics"] == printed(f"foata run {model.name} {line}")["statistics"]


def test_tables_go_into_pandas():
    sweep = foata.sweep("record-biased", n=[10, 100], theta=np.array([1, 2.5]), samples=100, seed=1)
    table = pd.DataFrame(sweep)
    assert len(table) == 16
    assert set(table.theta) == {1, 2.5}
    assert (abs(table["mean"] - table.exact_mean) < 5 * table.standard_error).all()
    assert list(pd.DataFrame(foata.exact("uniform", n=5)).statistic)[:2] == ["records", "descents"]
    cloud = pd.DataFrame(foata.explore("uniform", n=9, samples=30, stats=["lis", "lds"], seed=1))
    assert len(cloud) == 30
    assert (cloud.lis * cloud.lds >= 9).all()


def test_verify_tells_true_claims_from_false():
    claims = ["descents = (n-1)/2", "descents = n/2"]
    result = foata.verify("uniform", n=10, claim=claims, samples=10**5, seed=1)
    assert list(pd.DataFrame(result).verdict) == ["pass", "fail"]
    assert foata.verify("sequences", effort=0.01, seed=1).claims[0].verdict != "fail"


def test_compare_gives_the_numbers_of_the_command(printed):
    result = foata.compare("record-biased", **MAIN_JOB, versus={"theta": 51})
    expected = printed(
        "foata compare record-biased --n 100 --theta 50 --samples 1e4 --seed 7 --versus theta=51"
    )
    assert result.to_dict()["statistics"] == expected["statistics"]
    assert len(pd.DataFrame(foata.compare("record-biased", **MAIN_JOB))) > 4


def test_shards_merge_from_memory_and_from_files():
    first, second = (foata.run("record-biased", **MAIN_JOB, shard=f"{k}/2") for k in (1, 2))
    second.save("second.json")
    whole = foata.run("record-biased", **MAIN_JOB)
    assert foata.merge("second.json", first).statistics == whole.statistics
    assert foata.merge([foata.load("second.json"), first]).statistics == whole.statistics
    assert pickle.loads(pickle.dumps(whole)).statistics == whole.statistics
    with pytest.raises(ValueError, match="result 2"):
        foata.merge(first, first)


def test_shards_of_a_matrix_in_memory_merge():
    job = {"matrix": MATRIX, "steps": 10, "samples": 1000, "seed": 1}
    parts = [foata.run("markov", **job, shard=f"{k}/2", output=f"{k}.json") for k in (1, 2)]
    whole = foata.run("markov", **job).statistics
    assert foata.merge(parts).statistics == whole
    assert foata.merge("1.json", "2.json", matrix=MATRIX).statistics == whole
    with pytest.raises(ValueError, match="changed"):
        foata.merge(parts, matrix=MATRIX[::-1])


def test_items_edges_and_lists_of_lists(printed):
    for items in [0.56, 0.34, 0.1], np.array([0.56, 0.34, 0.1]):
        assert foata.run("bin-packing", items=items, capacity=1).statistics["bins"].mean == 1
    edges = [("a", "b", 1), ("b", "c", 2), ("a", "c", 4)]
    assert foata.run("tsp", instance=edges, algorithm="exact").statistics["length"].mean == 7
    job = {"steps": 9, "samples": 99, "seed": 1}
    sweep = foata.sweep("up-down", blocks=np.array([[2, 3], [4, 1]]), **job).to_dict()
    line = "foata sweep up-down --blocks '[2,3],[4,1]' --steps 9 --samples 99 --seed 1"
    assert sweep["points"][1]["statistics"] == printed(line)["points"][1]["statistics"]


@pytest.mark.parametrize(
    "matrix",
    [
        MATRIX,
        MATRIX.tolist(),
        np.asfortranarray(MATRIX),
        np.repeat(MATRIX, 2, axis=1)[:, ::2],
        MATRIX.astype(">f8"),
        scipy.sparse.csr_array(MATRIX),
        scipy.sparse.coo_matrix(MATRIX),
        pd.DataFrame(MATRIX, list("abc"), list("abc")),
        [[Fraction(x).limit_denominator() for x in row] for row in MATRIX],
    ],
)
def test_a_matrix_in_any_form(matrix):
    (only_class,) = foata.exact("markov", matrix=matrix).classes
    assert only_class.stationary == pytest.approx(np.array([2, 4, 3]) / 9, rel=1e-14)


def test_measure_and_fit_take_arrays():
    assert foata.measure([2, 3, 4, 1]).statistics["records"].mean == 3
    assert list(pd.DataFrame(foata.measure([[1, 0], [0, 2, 1]])).records) == [1, 2]
    assert foata.measure(pd.Series([0.3, -1, 7]), raw=True).statistics["first"].mean == 2
    rows = foata.sample("ewens", n=50, theta=3, samples=200, seed=1)
    cycles = foata.sample("ewens", n=50, theta=3, samples=200, seed=1, stats="cycles")
    assert (pd.DataFrame(foata.measure(rows, stats="cycles")).cycles == cycles[:, 0]).all()
    assert foata.fit("record-biased", [3, 4, 1, 2, 6, 8, 7, 9, 5]).estimate == pytest.approx(
        3.828765
    )
    assert foata.fit("record-biased", range(1, 9)).estimate == math.inf


def test_fit_markov_takes_labels():
    days = ["sun", "light rain", "sun", "sun", "a,b", "sun"]
    assert foata.fit("markov", days).states == ["a,b", "light rain", "sun"]
    assert foata.fit("markov", np.array([[1, 2, 1], [2, 2, 1]])).sequences == 2


def test_formulas_and_lists_as_python_values():
    result = foata.run("uniform", n=9, stats={"twice": "2*max(lis, lds)"}, samples=50, seed=1)
    assert result.statistics["twice"].min >= 6
    cost = foata.exact("list", rule="transpose", weights=[0.5, 0.3, 0.2]).statistics["cost"]
    assert cost.exact.mean == pytest.approx(2061 / 1100)


def test_figures_show_and_save(tmp_path):
    figure = foata.run("record-biased", **MAIN_JOB).plot(stats="records")
    assert figure._repr_png_().startswith(b"\x89PNG")
    figure.save(tmp_path / "records.svg")
    assert "records" in (tmp_path / "records.svg").read_text()


@pytest.mark.parametrize("name", ["records.png", "records.svg"])
def test_a_saved_figure_is_drawn_once(tmp_path, monkeypatch, name):
    result, calls, call = foata.run("record-biased", **MAIN_JOB), [], foata._figure.call
    monkeypatch.setattr(foata._figure, "call", lambda *a, **k: calls.append(call(*a, **k)))
    figure = result.plot(stats="records", output=tmp_path / name)
    assert len(calls) == 1
    assert figure._repr_png_().startswith(b"\x89PNG")
    assert len(calls) == (1 if name.endswith(".png") else 2)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"n": 0}, "--n must be"),
        ({"n": 2.5}, "--n must be"),
        ({"n": True}, "n needs a value"),
        ({"theta": math.nan}, "--theta must be"),
        ({"theta": [1, 5]}, "--theta must be"),
        ({"samples": 2**64}, "--samples must be"),
        ({"sample": 10}, "not 'sample'"),
        ({"covariance": "no"}, "covariance must be True or False"),
        ({"stats": "recods"}, "not 'recods'"),
        ({"output": "no/such/folder.json"}, "no/such/folder.json"),
    ],
)
def test_bad_input_is_a_value_error(options, cause):
    with pytest.raises(ValueError, match=cause):
        foata.run("record-biased", **MAIN_JOB | options)


def test_bad_data_is_a_value_error():
    for data in [1, 2, 2], [], [1.0, math.nan], ["a"], np.zeros((2, 2, 2)), None, "missing.txt":
        with pytest.raises(ValueError, match="data|missing"):
            foata.measure(data)
    with pytest.raises(ValueError, match="row"):
        foata.exact("markov", matrix=[[0.5, 0.4], [0, 1]])
    with pytest.raises(ValueError, match="the model must be"):
        foata.run("ewans", n=5)


def test_the_package_is_the_command_too(shell):
    assert shell(f"{sys.executable} -m foata --version").stdout == f"foata {foata.__version__}\n"
    shell(f"{sys.executable} -m foata run uniform --n 0", code=2)
    assert "first_sample:" in foata.run.__doc__
