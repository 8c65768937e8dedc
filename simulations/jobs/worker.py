"""The worker inside the server. With Redis there is none, and `muster worker` does the work.

Celery is imported only once there is work, which keeps it out of every start-up.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TYPE_CHECKING

from django.conf import settings

from simulations.jobs.compiling import compiling_ahead
from simulations.jobs.threads import usual_threads
from simulations.models import Job

if TYPE_CHECKING:
    from simulations.jobs.crew import Crew

_changing = Lock()
_crew: "Crew | None" = None


def wake() -> None:
    """See that unfinished jobs have a worker, under whatever server this process is."""
    global _crew
    if settings.REDIS_URL:
        return
    with _changing:
        from simulations.jobs.crew import Crew

        if _crew is None:
            _crew = Crew(usual_threads(), rests=True)
        _crew.wake()


def announce_job() -> None:
    wake()
    from simulations.tasks import queue_turn

    queue_turn()


def stop() -> None:
    global _crew
    with _changing:
        if _crew is not None:
            _crew.stop()
        _crew = None


@contextmanager
def in_the_server() -> Iterator[None]:
    with compiling_ahead():
        if Job.objects.filter(state__in=Job.UNFINISHED).exists():
            wake()
        try:
            yield
        finally:
            stop()
