"""Working through the queue in the test's own thread."""

import time

from simulations.jobs import compiling, turns
from simulations.models import Job


def take_every_turn():
    for game in set(Job.objects.values_list("game", flat=True)):
        compiling.loaded(game)
    while turns.take_turn():
        pass


def wait_until(condition, seconds=240):
    """The first true answer of the condition."""
    deadline = time.monotonic() + seconds
    while not (answer := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return answer
