"""Real Celery workers: in this process, in a server, and on Redis."""

import os
import subprocess
from contextlib import ExitStack, contextmanager
from urllib.parse import quote

import pytest
from django.db import connection
from redis import Redis, RedisError

from simulations.jobs import worker
from simulations.models import Chunk
from tests.simulations.batches import latest, queued, unsplit
from tests.simulations.turns import wait_until
from tests.support.command import MUSTER, environment, free_port
from tests.support.needs import need_program
from tests.support.server import serving

pytestmark = pytest.mark.usefixtures("transactional_db")
BATTLES = 24_000


@pytest.fixture(scope="module")
def exact():
    return unsplit(BATTLES)


@pytest.fixture
def elsewhere(monkeypatch):
    """The environment of another process on the tests' database. This one fights nothing."""
    monkeypatch.setattr(worker, "wake", lambda: None)
    monkeypatch.setattr(worker, "announce_job", lambda: None)
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return {"DATABASE_URL": f"sqlite:///{quote(name)}"}
    server, _, rest = os.environ["DATABASE_URL"].rpartition("/")
    return {"DATABASE_URL": f"{server}/{name}?{rest.partition('?')[2]}"}


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def redis_url(tmp_path):
    port = free_port()
    options = ["--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", str(tmp_path)]

    def answers():
        try:
            return Redis("127.0.0.1", port).ping()
        except RedisError:
            return False

    with running([need_program("redis-server"), *options]):
        wait_until(answers)
        yield f"redis://127.0.0.1:{port}/0"


def finished(batch):
    wait_until(lambda: latest(batch).job.is_finished)
    return latest(batch)


def chunks_in_hand():
    return Chunk.objects.filter(held_at__isnull=False, result__isnull=True, battles__gt=0).count()


def test_a_batch_is_fought_though_no_server_has_started_a_worker(player):
    assert finished(queued(player, battles=1000)).tally == unsplit(1000)


def test_a_small_batch_passes_another_players_large_one(player, teammate):
    large = queued(player, battles=1_000_000)
    wait_until(lambda: latest(large).job.fought > 100)
    assert finished(queued(teammate)).tally == unsplit(200)
    assert latest(large).job.state == "running"


def test_a_batch_survives_a_server_that_is_stopped_and_one_that_is_killed(
    player, elsewhere, tmp_path, exact
):
    batch = queued(player, battles=BATTLES)
    for stop in ("terminate", "kill"):
        before = latest(batch).job.fought
        with serving(tmp_path, env=elsewhere | {"MUSTER_WORKERS": "1"}) as server:
            wait_until(lambda before=before: latest(batch).job.fought > before)
            getattr(server.process, stop)()
        assert latest(batch).job.state == "running"
    with serving(tmp_path, env=elsewhere):
        assert finished(batch).tally == exact


def test_killing_one_of_two_workers_on_redis_leaves_the_totals_exact(
    player, elsewhere, redis_url, tmp_path, exact
):
    env = environment(tmp_path, elsewhere | {"REDIS_URL": redis_url})
    with ExitStack() as stack:
        command = [*MUSTER, "worker", "--workers", "1"]
        victim, survivor = (stack.enter_context(running(command, env=env)) for _ in range(2))
        assert all("ready" in process.stdout.readline() for process in (victim, survivor))
        batch = queued(player, battles=BATTLES)
        wait_until(lambda: chunks_in_hand() == 2)
        victim.kill()
        assert latest(batch).job.fought < BATTLES
        assert finished(batch).tally == exact
        survivor.terminate()
        assert "stopped" in survivor.stdout.read()
