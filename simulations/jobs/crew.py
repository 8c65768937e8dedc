"""A Celery worker that runs in threads of this process, and the watch that keeps it supplied."""

import logging
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from threading import Event, Thread
from typing import Any

from celery.concurrency.thread import TaskPool
from celery.worker import state as celery_state
from django.db import Error as DatabaseError
from django.db import connection

from simulations import tasks
from simulations.jobs import traffic, turns
from simulations.models import Job

_SECONDS_BETWEEN_ROUNDS = 1
_log = logging.getLogger(__name__)


def threads_at_work(threads: int) -> int:
    """One stands down while the server is busy, which leaves a core for its pages."""
    return max(1, threads - traffic.is_heavy())


class _PatientPool(TaskPool):  # type: ignore[misc]
    """Fetches a task only when a thread is free, which leaves the rest to other workers."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._busy: set[Future[Any]] = set()

    def on_apply(self, *arguments: Any, **options: Any) -> None:
        # Python refuses new work once it is exiting.
        with suppress(RuntimeError):
            self._busy.add(super().on_apply(*arguments, **options).f)
        self._busy = {task for task in self._busy if not task.done()}
        while len(self._busy) >= threads_at_work(self.limit):
            self._busy = wait(self._busy, return_when=FIRST_COMPLETED).not_done


class Crew:
    """With `rests`, it leaves the database alone from the end of the last job until woken."""

    def __init__(self, threads: int, *, rests: bool) -> None:
        self._threads = threads
        self._rests = rests
        self._woken = Event()
        self._stopping = Event()
        controller = tasks.app.WorkController(
            pool_cls=_PatientPool,
            concurrency=threads,
            use_eventloop=False,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        self._consumer = Thread(target=controller.start, name="worker", daemon=True)
        self._watch = Thread(target=self._keep_watch, name="watch", daemon=True)
        self._consumer.start()
        self._watch.start()

    @property
    def is_working(self) -> bool:
        return self._consumer.is_alive()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        """Finish the chunks in hand. The rest stay in the database for the next worker."""
        self._stopping.set()
        self._woken.set()
        celery_state.should_stop = 0
        # The consumer notices only between messages.
        tasks.queue_turn()
        self._consumer.join()
        self._watch.join()
        celery_state.should_stop = None

    def _keep_watch(self) -> None:
        while not self._stopping.is_set():
            self._woken.clear()
            try:
                self._make_round()
                if self._rests and not Job.objects.filter(state__in=Job.UNFINISHED).exists():
                    connection.close()
                    self._wait_to_be_woken()
            except DatabaseError as error:
                _log.warning("The database cannot be read: %s", error)
                connection.close()
            self._stopping.wait(_SECONDS_BETWEEN_ROUNDS)
        connection.close()

    def _wait_to_be_woken(self) -> None:
        if not self._stopping.is_set():
            self._woken.wait()

    def _make_round(self) -> None:
        """Keep hold of our chunks, and pick up those that a restart or a lost worker left."""
        turns.renew_leases()
        has_room = turns.chunks_in_hand() < threads_at_work(self._threads)
        if has_room and turns.waiting_chunks().exists():
            tasks.queue_turn()
