import os
import queue
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

import core
from tests.webapp import work
from webapp import workers

PATIENCE = 120


class Left(Exception):
    pass


@pytest.fixture(scope="module")
def pool():
    return workers.Workers()


def patient():
    """A watch that fails the test where it would otherwise hang."""
    deadline = time.monotonic() + PATIENCE

    def watch(share):
        assert time.monotonic() < deadline

    return watch


@contextmanager
def hogs(pool, count):
    """So many endless jobs, whose visitors leave when the block ends. Gives their processes."""
    leave, heard = threading.Event(), queue.Queue()

    def watch(share):
        if leave.is_set():
            raise Left
        if share:
            heard.put(int(share))

    with ThreadPoolExecutor(count) as threads:
        runs = [threads.submit(pool.run, watch, work.endless) for _ in range(count)]
        try:
            pids, deadline = set(), patient()
            while len(pids) < count:
                deadline(pids.add(heard.get(timeout=PATIENCE)))
            yield [psutil.Process(pid) for pid in pids]
        finally:
            leave.set()
    assert all(isinstance(run.exception(), Left) for run in runs)


def test_a_result_comes_back_from_another_process(pool):
    pair = [[0, 2], [2, 2], [2, 0], [0, 0]], [[0, 2], [1, 2], [1, 0], [0, 0]]
    result = pool.run(patient(), core.compare, *pair, method="attributed")
    assert result.distance == pytest.approx(4 / 3)
    assert pool.run(patient(), os.getpid) != os.getpid()


def test_errors_and_crashes_are_reported_and_the_pool_goes_on(pool):
    with pytest.raises(core.ShapeError, match="Not this one"):
        pool.run(patient(), work.refuse)
    with pytest.raises(core.ShapeError, match="cut off"):
        pool.run(patient(), work.crash)
    assert pool.run(patient(), abs, -2) == 2


def test_endless_work_holds_nobody_up_and_ends_when_its_visitor_leaves(pool):
    with hogs(pool, workers.KEPT) as processes:
        assert pool.run(patient(), abs, -3) == 3
        assert all(process.is_running() for process in processes)
    deadline = patient()
    while any(process.is_running() for process in processes):
        deadline(time.sleep(0.05))


@pytest.mark.skipif(not workers.FORKS, reason="only where a worker is cheap to replace")
def test_long_work_gives_way_to_quicker_work(pool):
    with hogs(pool, 1) as (process,):
        deadline = patient()
        while process.nice() < 10:
            deadline(time.sleep(0.05))
        assert pool.run(patient(), os.nice, 0) == os.nice(0)


def test_past_the_hosts_limit_work_is_said_to_wait(monkeypatch):
    monkeypatch.setenv("SHAPESTRINGS_MAX_WORKERS", "1")
    pool, told = workers.Workers(), []

    def watch(share):
        told.append(share)
        if len(told) * workers.TICK > 2 * workers.LONG:
            raise Left

    with hogs(pool, 1), pytest.raises(Left):
        pool.run(watch, abs, -1)
    assert set(told) == {None}
    assert pool.run(patient(), abs, -1) == 1
