"""Armies to read and not edit: samples, shared links, and two side by side."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.current import viewer
from armybuilder.files import as_download
from armybuilder.forms import CompareForm
from armybuilder.plain_text import as_text
from armybuilder.rosters.page import page_of
from armybuilder.selectors import army_choices, open_army
from armybuilder.standing import standing
from common.access import PERMITTED, PUBLIC, access
from rulesets.core.army import Army
from rulesets.core.checks import match_problems
from rulesets.core.roll_call import roll_call


@access(PUBLIC)
def sample(request: HttpRequest, game: str, number: int) -> HttpResponse:
    return _read(request, f"sample:{game}/{number}")


@access(PUBLIC)
def shared(request: HttpRequest, token: str) -> HttpResponse:
    return _read(request, f"shared:{token}")


@access(PERMITTED)
def own(request: HttpRequest, army_id: UUID) -> HttpResponse:
    return _read(request, str(army_id))


@access(PUBLIC)
def by_reference(request: HttpRequest) -> HttpResponse:
    return _read(request, request.GET.get("army", ""))


@access(PUBLIC)
def export(request: HttpRequest) -> HttpResponse:
    return as_download(open_army(actor=viewer(request), reference=request.GET.get("army", "")))


@access(PUBLIC)
def compare(request: HttpRequest) -> HttpResponse:
    asked = {name: request.GET.get(name, "") for name in ("army", "opponent")}
    sides = [
        _about(open_army(actor=viewer(request), reference=reference), reference)
        for reference in filter(None, asked.values())
    ]
    armies = [side["army"] for side in sides]
    choices = army_choices(viewer(request), also={s["reference"]: s["army"] for s in sides})
    context = {
        "form": CompareForm(choices, asked),
        "sides": sides,
        "problems": match_problems(*armies) if len(armies) == 2 else None,
    }
    return render(request, "armybuilder/compare.html", context)


def reading_page(request: HttpRequest, army: Army, reference: str, **more: Any) -> HttpResponse:
    context = _about(army, reference) | more
    roll = context["roll"]
    context["text"] = as_text(roll)
    if roll.ruleset.has_armory:
        return render(request, "armybuilder/read.html", context)
    return render(request, "armybuilder/rosters/army.html", context | page_of(roll))


def _read(request: HttpRequest, reference: str) -> HttpResponse:
    return reading_page(request, open_army(actor=viewer(request), reference=reference), reference)


def _about(army: Army, reference: str) -> dict[str, Any]:
    roll = roll_call(army)
    return {
        "reference": reference,
        "is_own": reference == str(army.id),
        "army": army,
        "ruleset": roll.ruleset,
        "roll": roll,
        "standing": standing(army),
    }
