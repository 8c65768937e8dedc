"""Battles leave a core to the pages while the server is busy."""

from collections import deque
from types import SimpleNamespace

import pytest

from simulations.jobs import traffic
from simulations.jobs.crew import threads_at_work


@pytest.fixture
def clock(db, monkeypatch):
    """Time stands still, and each request takes a tenth of a second of the processor."""
    tenths = (number / 10 for number in range(1000))
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now, thread_time=lambda: next(tenths))
    monkeypatch.setattr(traffic, "time", clock)
    monkeypatch.setattr(traffic, "_answered", deque())
    return clock


def test_a_thread_stands_down_during_a_rush_and_comes_back_after_it(client, clock):
    for _ in range(10):
        client.get("/health/")
    assert [threads_at_work(threads) for threads in (1, 2, 8)] == [1, 1, 7]
    clock.now += 6
    assert threads_at_work(2) == 2


def test_one_player_watching_does_not_slow_the_battles(client, clock):
    for _ in range(20):
        client.get("/health/")
        clock.now += 1
    assert threads_at_work(2) == 2
