"""The pages that look at a whole campaign."""

from django.http import HttpRequest, HttpResponse

from accounts.current import actor
from campaigns.drawing import territory_map
from campaigns.ledger import rules
from campaigns.models import Stage
from campaigns.selectors import Visit
from campaigns.views.frame import asked_id, page, reading
from campaigns.waiting import tasks
from common.http import asked_page

_LATEST = 8
_MOST_SNAGS = 20
_ON_A_PAGE = 50


@reading
def campaign(request: HttpRequest, seen: Visit) -> HttpResponse:
    forces = [force for force in seen.forces() if force.played or not force.withdrawn]
    unsettled = seen.timeline().filter(happening__unsettled=True).reverse()
    waiting = seen.battles().filter(entry=None)
    this_round = seen.campaign.battles.filter(round=seen.campaign.round)
    return page(
        request,
        seen,
        "campaign",
        tab="campaign",
        forces=forces,
        own=next((f for f in forces if seen.plays(f) and not f.withdrawn), None),
        byes=[force for force in forces if seen.campaign.round in force.byes],
        tiebreaks=[force for force in forces if force.tiebreak],
        map=territory_map(seen.campaign),
        battles=waiting,
        redrawable=seen.runs and set(this_round.values_list("stage", flat=True)) == {Stage.PLANNED},
        entries=seen.timeline()[:_LATEST],
        snags=unsettled[:_MOST_SNAGS] if seen.organises else (),
        tasks=tasks(actor(request), seen.campaign) if seen.member else (),
    )


@reading
def battles(request: HttpRequest, seen: Visit) -> HttpResponse:
    shown = asked_page(request, seen.battles(), _ON_A_PAGE)
    return page(request, seen, "battles", tab="battles", page=shown)


@reading
def timeline(request: HttpRequest, seen: Visit) -> HttpResponse:
    force = asked_id(request, "force")
    shown = asked_page(request, seen.timeline(force), _ON_A_PAGE)
    return page(
        request, seen, "timeline", tab="timeline", page=shown, forces=seen.forces(), chosen=force
    )


@reading
def fallen(request: HttpRequest, seen: Visit) -> HttpResponse:
    shown = asked_page(request, seen.fallen(), _ON_A_PAGE)
    return page(request, seen, "fallen", tab="fallen", page=shown)


@reading
def campaign_rules(request: HttpRequest, seen: Visit) -> HttpResponse:
    terms = seen.terms
    return page(
        request,
        seen,
        "rules",
        tab="rules",
        terms=terms,
        house=terms.house,
        injury_table=rules.injury_table(terms.house),
        officer_points=rules.points_for_level(terms.points_per_level, officer=True),
    )
