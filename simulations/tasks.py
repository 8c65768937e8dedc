"""The one Celery task."""

import logging

from celery import Celery
from django.conf import settings
from django.db import close_old_connections
from django.utils.module_loading import import_string
from kombu.exceptions import OperationalError

from simulations.jobs import turns

app: Celery = import_string(settings.CELERY_APP)
_log = logging.getLogger(__name__)


def _take_turn() -> None:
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
