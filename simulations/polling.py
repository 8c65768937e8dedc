"""Pages that ask for themselves again while their jobs run."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import HTMX_STOP_POLLING

from common.http import is_htmx


def render_polled(
    request: HttpRequest, template: str, context: dict[str, Any], *, is_live: bool
) -> HttpResponse:
    status = HTMX_STOP_POLLING if is_htmx(request) and not is_live else 200
    return render(request, template, context, status=status)
