import numpy as np
import pytest

import foata

JOB = {"n": 37, "theta": 5, "samples": 5000, "seed": 11}


@pytest.mark.parametrize(
    "line",
    [
        "record-biased --n 37 --theta 5",
        "record-biased --n 37 --theta 5 --stats first,lis",
        "record-biased --n 37 --theta 5 --stats share=lis/n",
        "besq --dimension 2 --start 1 --time 1 --steps 4 --path 4",
    ],
)
def test_sample_is_the_array_that_the_command_writes(shell, line):
    shell(f"foata sample {line} --samples 3000 --seed 11 -o rows.npy")
    model, *words = line.split()
    options = dict(zip((name[2:] for name in words[::2]), words[1::2], strict=True))
    rows = foata.sample(model, **options, samples=3000, seed=11)
    np.testing.assert_array_equal(rows, np.load("rows.npy"), strict=True)
    assert rows.flags.owndata


def test_batches_join_to_the_sample_and_stay_valid():
    batches = foata.batches("record-biased", **JOB, batch_size=999, check=1500)
    kept = list(batches)
    assert [len(batch) for batch in kept] == [999] * 5 + [5]
    np.testing.assert_array_equal(np.concatenate(kept), foata.sample("record-biased", **JOB))
    assert np.shares_memory(np.from_dlpack(kept[0]), kept[0])
    assert batches.seed == 11


def test_a_fresh_seed_repeats():
    batches = foata.batches("uniform", n=50)
    np.testing.assert_array_equal(next(batches), foata.sample("uniform", n=50, seed=batches.seed))


def test_too_many_samples_are_refused_but_stream():
    with pytest.raises(ValueError, match="4000000000000 bytes.*foata.batches"):
        foata.sample("uniform", n=10**6, samples=10**6)
    assert next(foata.batches("uniform", n=10**6, samples=10**6)).shape == (1, 10**6)


def test_a_biased_method_warns():
    with pytest.warns(UserWarning, match="uniform"):
        foata.sample("no-repeat", counts={"A": 2, "B": 3, "C": 3}, method="remaining")


def test_batches_on_the_gpu():
    if not foata.devices().cuda.usable:
        with pytest.raises(ValueError, match="no usable GPU"):
            foata.batches("record-biased", **JOB, device="cuda")
        pytest.skip("the refusal passed; the rest needs a GPU")
    cupy = pytest.importorskip("cupy")
    batch = next(foata.batches("record-biased", **JOB, device="cuda"))
    np.testing.assert_array_equal(
        cupy.from_dlpack(batch).get(), foata.sample("record-biased", **JOB)
    )
