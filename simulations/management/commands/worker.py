import signal
import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from common.commands import MusterCommand
from common.errors import Refused
from rulesets.core.words import counted
from simulations.jobs.compiling import compiling_ahead
from simulations.terminal import add_workers_option


class Command(MusterCommand):
    help = """Fight the battles of a server that uses Redis.

    Give it the server's REDIS_URL, and its DATABASE_URL or MUSTER_DATA_DIR. Run as many as you
    like, and stop them at any time."""

    def add_arguments(self, parser: CommandParser) -> None:
        add_workers_option(parser)

    def handle(self, *, workers: int, **_: Any) -> None:
        _require_redis()
        from simulations.jobs.crew import Crew

        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        with compiling_ahead():
            crew = Crew(workers, rests=False)
            with suppress(KeyboardInterrupt):
                threads = counted(workers, "thread")
                self.stdout.write(f"The worker is ready, with {threads}. Press Ctrl-C to stop.")
                while crew.is_working:
                    time.sleep(1)
                raise Refused("The worker has stopped after a fault, which is shown above.")
            crew.stop()
        self.stdout.write("The worker has stopped.")


def _require_redis() -> None:
    if not settings.REDIS_URL:
        raise Refused(
            "Set REDIS_URL, here and for the server, to use separate workers. "
            "Without it the server fights its own battles, and needs no worker."
        )
    from redis import Redis, RedisError

    try:
        with Redis.from_url(settings.REDIS_URL, socket_connect_timeout=5) as redis:
            redis.ping()
    except (RedisError, ValueError) as error:
        raise Refused(f"The Redis of REDIS_URL cannot be reached: {error}") from None
