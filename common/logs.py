"""A line in the log for each request: always for a slow one, and for the rest at INFO."""

import logging
import time

from django.http import HttpRequest, HttpResponse

from common.http import GetResponse

_SLOW_SECONDS = 5
_log = logging.getLogger("muster.requests")


def log_requests(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponse:
        start = time.perf_counter()
        response = get_response(request)
        seconds = time.perf_counter() - start
        is_notable = seconds > _SLOW_SECONDS or response.status_code in (429, 500)
        # The route stands in for the path, which may hold the secret of a link.
        _log.log(
            logging.WARNING if is_notable else logging.INFO,
            "%s %s %d, %.0f ms, from %s",
            request.method,
            f"/{request.resolver_match.route}" if request.resolver_match else "(no route)",
            response.status_code,
            seconds * 1000,
            request.META.get("REMOTE_ADDR"),
        )
        return response

    return middleware
