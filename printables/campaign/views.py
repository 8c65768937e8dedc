"""The campaign printouts, for pages and for the API."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.current import viewer
from campaigns.selectors import visit
from common.access import PUBLIC, access
from common.errors import Refused
from printables.campaign.pack import print_pack
from printables.campaign.report import print_report
from printables.choices import Paper
from printables.downloads import as_response
from printables.views import PAPER_COOKIE
from rulesets.core.words import look_up

_PAPERS = {paper.value: paper for paper in Paper}


def _paper(request: HttpRequest) -> Paper:
    """As asked, or else what this browser last printed on."""
    if asked := request.GET.get("paper"):
        return look_up(asked, _PAPERS, "paper")
    return _PAPERS.get(request.COOKIES.get(PAPER_COOKIE, ""), Paper.A4)


def _pack(request: HttpRequest, key: UUID, battle_id: UUID | None = None) -> HttpResponse:
    seen = visit(viewer(request), key)
    battles = [seen.battle(battle_id)] if battle_id else list(seen.battles().filter(entry=None))
    if not battles or not battles[0].is_open:
        raise Refused("A pack is for battles that are still to be fought, and there are none.")
    pdf = print_pack(seen, battles, _paper(request), timezone.localdate())
    return as_response(pdf, f"{seen.campaign.name} - pack")


def _report(request: HttpRequest, key: UUID) -> HttpResponse:
    seen = visit(viewer(request), key)
    pdf = print_report(seen, _paper(request), timezone.localdate())
    return as_response(pdf, f"{seen.campaign.name} - report")


pack = access(PUBLIC)(require_safe(_pack))
report = access(PUBLIC)(require_safe(_report))

_pdf: Any = extend_schema(
    tags=["printouts"],
    parameters=[OpenApiParameter("paper", str, enum=list(_PAPERS))],
    responses={(200, "application/pdf"): OpenApiTypes.BINARY},
)


@access(PUBLIC)
@_pdf
class Pack(APIView):
    def get(self, request: Request, key: UUID, battle_id: UUID | None = None) -> HttpResponse:
        """Result slips, sheets and cards for one open battle, or for all of them."""
        return _pack(request, key, battle_id)


@access(PUBLIC)
@_pdf
class Report(APIView):
    def get(self, request: Request, key: UUID) -> HttpResponse:
        """The standings, the map, every force, every battle and the fallen."""
        return _report(request, key)
