"""The builder's actions. Each calls one service and draws the screen again."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from accounts.current import actor
from armory.catalogue import listing
from armory.selectors import entry_in
from armybuilder.forms import MoveForm, SettingsForm, UnequipForm, UnitForm
from armybuilder.selectors import unit_in
from armybuilder.services import armies, draft, loadouts, units
from armybuilder.views.screen import screen
from common.access import PERMITTED, access
from common.forms import cleaned


@access(PERMITTED)
def army(request: HttpRequest, army_id: UUID) -> HttpResponse:
    return screen(request, draft.open_draft(actor(request), army_id, lock=False))


@access(PERMITTED)
def entry(request: HttpRequest, army_id: UUID, entry_id: UUID) -> HttpResponse:
    """An offer's whole sheet, to read over the screen."""
    stock = draft.open_draft(actor(request), army_id, lock=False).stock
    sheet = listing(stock, entry_in(stock, entry_id)).sheet
    return render(request, "armory/_sheet.html", {"sheet": sheet})


@access(PERMITTED)
@require_POST
def change_settings(request: HttpRequest, army_id: UUID) -> HttpResponse:
    now = draft.open_draft(actor(request), army_id, lock=False)
    form = SettingsForm(now.ruleset, now.army, request.POST)
    cleaned(form)
    settings = form.with_profile_as("options")
    return screen(
        request, armies.change_settings(actor=actor(request), army_id=army_id, **settings)
    )


@access(PERMITTED)
@require_POST
def undo(request: HttpRequest, army_id: UUID) -> HttpResponse:
    return screen(request, draft.undo(actor=actor(request), army_id=army_id))


@access(PERMITTED)
@require_POST
def add_unit(request: HttpRequest, army_id: UUID) -> HttpResponse:
    unit_type = request.POST.get("type", "")
    edited = units.add_units(actor=actor(request), army_id=army_id, unit_type=unit_type)
    return screen(request, edited)


@access(PERMITTED)
@require_POST
def sort_units(request: HttpRequest, army_id: UUID) -> HttpResponse:
    by = request.POST.get("by", "")
    return screen(request, units.sort_units(actor=actor(request), army_id=army_id, by=by))


@access(PERMITTED)
@require_POST
def renumber_units(request: HttpRequest, army_id: UUID) -> HttpResponse:
    return screen(request, units.renumber_units(actor=actor(request), army_id=army_id))


@access(PERMITTED)
@require_POST
def change_unit(request: HttpRequest, army_id: UUID, unit_id: UUID) -> HttpResponse:
    now = draft.open_draft(actor(request), army_id, lock=False)
    form = UnitForm(now.ruleset, now.army, unit_in(now.army, unit_id), request.POST)
    cleaned(form)
    edited = units.change_unit(
        actor=actor(request), army_id=army_id, unit_id=unit_id, **form.with_profile_as("options")
    )
    return screen(request, edited, unit_id)


@access(PERMITTED)
@require_POST
def swap_stats(request: HttpRequest, army_id: UUID, unit_id: UUID) -> HttpResponse:
    edited = units.swap_stats(
        actor=actor(request),
        army_id=army_id,
        unit_id=unit_id,
        stats=request.POST.getlist("stats"),
        whole_variant="whole_variant" in request.POST,
    )
    return screen(request, edited, unit_id)


@access(PERMITTED)
@require_POST
def suggest_stats(request: HttpRequest, army_id: UUID, unit_id: UUID) -> HttpResponse:
    edited = units.change_unit(actor=actor(request), army_id=army_id, unit_id=unit_id, stats={})
    return screen(request, edited, unit_id)


@access(PERMITTED)
@require_POST
def move_unit(request: HttpRequest, army_id: UUID, unit_id: UUID) -> HttpResponse:
    place = cleaned(MoveForm(request.POST))
    edited = units.change_unit(actor=actor(request), army_id=army_id, unit_id=unit_id, **place)
    return screen(request, edited, unit_id)


@access(PERMITTED)
@require_POST
def duplicate_unit(request: HttpRequest, army_id: UUID, unit_id: UUID) -> HttpResponse:
    edited = units.duplicate_unit(actor=actor(request), army_id=army_id, unit_id=unit_id)
    return screen(request, edited)


@access(PERMITTED)
@require_POST
def remove_unit(request: HttpRequest, army_id: UUID, unit_id: UUID) -> HttpResponse:
    edited = units.remove_unit(actor=actor(request), army_id=army_id, unit_id=unit_id)
    messages.info(request, "Unit removed. Undo brings it back.")
    return screen(request, edited)


@access(PERMITTED)
@require_POST
def equip(request: HttpRequest, army_id: UUID, unit_id: UUID) -> HttpResponse:
    edited = loadouts.equip(
        actor=actor(request),
        army_id=army_id,
        unit_id=unit_id,
        equipment=request.POST.get("equipment", ""),
        whole_variant="whole_variant" in request.POST,
    )
    return screen(request, edited, unit_id)


@access(PERMITTED)
@require_POST
def unequip(request: HttpRequest, army_id: UUID, unit_id: UUID) -> HttpResponse:
    asked = cleaned(UnequipForm(request.POST))
    edited = loadouts.unequip(
        actor=actor(request),
        army_id=army_id,
        unit_id=unit_id,
        item_id=asked["item"],
        quantity=1,
        whole_variant=asked["whole_variant"],
    )
    return screen(request, edited, unit_id)
