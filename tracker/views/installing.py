from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from common.access import PUBLIC, access

_SCRIPT = Path(__file__).parent.parent / "static" / "tracker" / "service-worker.js"


@access(PUBLIC)
@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, because a worker sees only the addresses below its own."""
    return HttpResponse(_SCRIPT.read_bytes(), content_type="text/javascript; charset=utf-8")
