"""Rate limits on costly requests, counted for each player, or for each address of a visitor."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from threading import Lock
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.module_loading import import_string
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle, SimpleRateThrottle

from common.error_pages import error_response
from common.errors import TooManyRequests
from common.http import SAFE_METHODS

CACHE = "limits"
_MINUTES = 5
_counting = Lock()


@dataclass(frozen=True)
class Limit:
    """At most so many requests in five minutes. Route names may hold `*`."""

    things: str
    most: int
    routes: tuple[str, ...] = ()
    writes_to: tuple[str, ...] = ()
    any_file: bool = False

    def covers(self, request: HttpRequest) -> bool:
        name = request.resolver_match.view_name if request.resolver_match else ""
        if request.method in SAFE_METHODS:
            return any(fnmatchcase(name, route) for route in self.routes)
        if self.any_file and request.content_type == "multipart/form-data":
            return True
        return any(fnmatchcase(name, route) for route in self.routes + self.writes_to)


class _Window(SimpleRateThrottle):
    def __init__(self, limit: Limit, sender: object) -> None:
        self.cache = caches[CACHE]
        self.rate = self.key = f"{limit.things.replace(' ', '-')}/{sender}"
        self.num_requests, self.duration = limit.most, _MINUTES * 60

    def get_cache_key(self, request: Request, view: Any) -> str | None:
        return self.key


def _count(request: Any) -> None:
    limits: tuple[Limit, ...] = import_string(settings.RATE_LIMITS)
    for limit in (limit for limit in limits if limit.covers(request)):
        window = _Window(limit, request.user.pk or request.META.get("REMOTE_ADDR"))
        with _counting:
            if window.allow_request(request, None):  # type: ignore[arg-type]
                continue
        seconds = max(1, math.ceil(window.wait() or 0))
        raise TooManyRequests(
            f"You have reached the limit of {limit.most:,} {limit.things} in {_MINUTES} minutes. "
            f"Try again in {seconds} s.",
            retry_after=seconds,
        )


class LimitsMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *_: object
    ) -> HttpResponse | None:
        # An API view is counted by `LimitsThrottle`, once its token has named the player.
        if not hasattr(view, "cls"):
            try:
                _count(request)
            except TooManyRequests as refusal:
                return error_response(request, refusal)
        return None


class LimitsThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        _count(request._request)
        return True
