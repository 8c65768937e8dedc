"""The one Celery task."""

import logging
import os
import sys
from contextlib import suppress
from threading import get_native_id

from celery import Celery
from django.conf import settings
from django.db import close_old_connections
from django.utils.module_loading import import_string
from kombu.exceptions import OperationalError

from simulations.jobs import turns
from simulations.jobs.compiling import LOW_PRIORITY

app: Celery = import_string(settings.CELERY_APP)
_log = logging.getLogger(__name__)


def _give_way_to_pages() -> None:
    """Only Linux lets one thread have a lower priority than the rest of its process."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, get_native_id(), LOW_PRIORITY)


def _take_turn() -> None:
    _give_way_to_pages()
    try:
        turns.take_turn(call_next=queue_turn)
    finally:
        close_old_connections()


take_turn = app.task(_take_turn, name="simulations.take_turn")


def queue_turn() -> None:
    """With Redis out of reach the work is not lost: workers find it once they are back."""
    try:
        take_turn.delay()
    except OperationalError as error:
        _log.warning("Redis cannot be reached: %s", error)
