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
    sides = [_side(request, reference) for reference in asked.values() if reference]
    armies = [side["army"] for side in sides]
    choices = army_choices(viewer(request), also={s["reference"]: s["army"] for s in sides})
    context = {
        "form": CompareForm(choices, asked),
        "sides": sides,
        "problems": match_problems(*armies) if len(armies) == 2 else None,
    }
    return render(request, "armybuilder/compare.html", context)


def _read(request: HttpRequest, reference: str) -> HttpResponse:
    side = _side(request, reference)
    side["text"] = as_text(side["roll"])
    if side["ruleset"].has_armory:
        return render(request, "armybuilder/read.html", side)
    return render(request, "armybuilder/rosters/army.html", side | page_of(side["roll"]))


def _side(request: HttpRequest, reference: str) -> dict[str, Any]:
    army = open_army(actor=viewer(request), reference=reference)
    roll = roll_call(army)
    return {
        "reference": reference,
        "is_own": reference == str(army.id),
        "army": army,
        "ruleset": roll.ruleset,
        "roll": roll,
        "standing": standing(army),
    }
