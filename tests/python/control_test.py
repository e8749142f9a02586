"""Ctrl-C, progress, threads and processes."""

import multiprocessing
import signal
import threading

import pytest

import foata

ENDLESS = {"n": 100, "theta": 50, "samples": 10**15, "seed": 1}


def mean_records(seed):
    result = foata.run("uniform", n=100, samples=10**5, seed=seed, threads=2)
    return result.statistics["records"].mean


def test_ctrl_c_from_another_thread_keeps_the_finished_samples():
    # The thread can only run if the job has released the GIL.
    under_way = threading.Event()
    main = threading.get_ident()
    press = threading.Thread(
        target=lambda: under_way.wait() and signal.pthread_kill(main, signal.SIGINT)
    )
    press.start()
    with pytest.raises(KeyboardInterrupt) as caught:
        foata.run("record-biased", **ENDLESS, progress=lambda _: under_way.set())
    press.join()
    partial = caught.value.result
    assert not partial.complete
    again = foata.run("record-biased", **ENDLESS | {"samples": partial.samples})
    assert again.statistics == partial.statistics


def test_an_error_in_the_progress_function_stops_the_job():
    with pytest.raises(ZeroDivisionError):
        foata.sweep("record-biased", **ENDLESS | {"n": [10, 20]}, progress=lambda share: share / 0)


def test_the_bar_is_drawn_and_erased(capsys):
    foata.run("record-biased", n=100, theta=50, time_limit=0.5, progress=True)
    shown = capsys.readouterr().err
    assert "samples/s" in shown
    assert shown.endswith(" \r")


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_forked_workers_run_after_their_parent_has():
    expected = [mean_records(seed) for seed in (1, 2)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(mean_records, [1, 2]).get(timeout=60) == expected
