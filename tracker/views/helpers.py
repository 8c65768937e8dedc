"""A helper, as a fragment for the page's dialog."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from accounts.current import actor
from common.access import PERMITTED, access
from common.forms import errors_on
from rulesets.core.helpers import Plan
from tracker.consulting import consult
from tracker.forms import HelperForm, typed_dice
from tracker.services.helpers import use_helper
from tracker.sitting import sit

_SUBJECTS = ("seat", "unit", "target", "weapon")


@access(PERMITTED)
def helper(request: HttpRequest, game_id: UUID, key: str) -> HttpResponse:
    data = request.POST if request.method == "POST" else request.GET
    form, plan = _ask(request, game_id, key, data)
    rolled = None
    if request.method == "POST" and plan:
        rolled = use_helper(
            actor=actor(request),
            game=game_id,
            helper=key,
            settings=form.settings,
            rolls=typed_dice(plan.throws, data),
            **_chosen(data),
        )
        form, plan = _ask(request, game_id, key, data)
    return render(request, "tracker/_helper.html", {"form": form, "plan": plan, "rolled": rolled})


def _chosen(data: QueryDict) -> dict[str, Any]:
    return {name: data.get(name) for name in _SUBJECTS}


def _ask(
    request: HttpRequest, game_id: UUID, key: str, data: QueryDict
) -> tuple[HelperForm, Plan | None]:
    asked = consult(sit(actor(request), game_id), key, forgiving=True, **_chosen(data))
    form = HelperForm(asked, data)
    if form.is_valid():
        with errors_on(form):
            return form, asked.plan(form.settings)
    return form, None
