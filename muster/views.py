from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common import site
from common.access import PUBLIC, access


@access(PUBLIC)
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "muster/home.html", {"panels": site.render_panels(request)})
