"""How much of a core this process is spending on players' requests."""

import time
from collections import deque
from threading import local

from django.core.signals import request_finished, request_started
from django.dispatch import receiver

_SECONDS_WATCHED = 5
# A player who only watches a batch's progress stays well under this.
_HEAVY_SHARE = 0.15

_request = local()
_answered: deque[tuple[float, float]] = deque(maxlen=1000)
"""When each of the latest requests ended, and the processor time that it took."""


def is_heavy() -> bool:
    since = time.monotonic() - _SECONDS_WATCHED
    spent = sum(seconds for ended, seconds in _answered.copy() if ended > since)
    return spent > _SECONDS_WATCHED * _HEAVY_SHARE


@receiver(request_started)
def _begin(**_: object) -> None:
    _request.began = time.thread_time()


@receiver(request_finished)
def _end(**_: object) -> None:
    if (began := vars(_request).pop("began", None)) is not None:
        _answered.append((time.monotonic(), time.thread_time() - began))
