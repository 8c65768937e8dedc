"""Draws the builder's one screen, whole or as the part that an edit replaces."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.current import actor
from armory.catalogue import kinds_of
from armory.selectors import may_read
from armybuilder.forms import SettingsForm, UnitForm
from armybuilder.rosters.page import page_of
from armybuilder.services.draft import Draft, last_edit
from armybuilder.shop import ALL_EQUIPMENT, has_equipment_for, offers
from armybuilder.standing import standing
from armybuilder.updates import updates
from common.http import is_htmx
from rulesets.core.army import Item, walk
from rulesets.core.roll_call import Member, RollCall, roll_call


def screen(request: HttpRequest, draft: Draft, unit_id: UUID | None = None) -> HttpResponse:
    """The chosen unit is the one that the edit touched, else `unit_id`, else the address's."""
    army, ruleset = draft.army, draft.ruleset
    roll = roll_call(army)
    wanted = str(draft.touched or unit_id or request.GET.get("unit"))
    first = roll.members[0] if roll.members else None
    chosen = next((member for member in roll.members if str(member.unit.id) == wanted), first)
    url = reverse("armybuilder:army", args=[army.id])
    if request.method == "POST" and not is_htmx(request):
        return redirect(f"{url}?unit={chosen.unit.id}" if chosen else url)

    if not ruleset.has_armory:
        return _imported(request, draft, roll)

    asked = request.POST or request.GET
    search = {"q": asked.get("q", ""), "kind": asked.get("kind", "")}
    types, source = draft.armory.unit_types, draft.row.armory
    context = {
        "army": army,
        "url": url,
        "ruleset": ruleset,
        "roll": roll,
        "standing": standing(army),
        "last_edit": last_edit(draft.row),
        "updates": updates(army, draft.armory),
        "settings_form": SettingsForm(ruleset, army),
        "armory": source if source and may_read(actor(request), source) else None,
        "first_type": next(iter(types), None),
        "has_one_type": len(types) == 1,
        "kinds": ruleset.kinds if len(types) == 1 else kinds_of(ruleset),
        "all_equipment": "" if len(types) == 1 else ALL_EQUIPMENT,
        "search": search,
        "stats_for_all": bool(asked.get("whole_variant") and asked.get("stats")),
        "offers": offers(army, draft.stock, chosen.unit if chosen else None, **search),
        **(_about(chosen, draft) if chosen else {}),
    }
    template = "armybuilder/builder/screen.html" if is_htmx(request) else "armybuilder/builder.html"
    return render(request, template, context)


def _imported(request: HttpRequest, draft: Draft, roll: RollCall) -> HttpResponse:
    """A roster is edited in the program that made it, so its page is for reading."""
    army = draft.army
    context = {
        "reference": str(army.id),
        "is_own": True,
        "army": army,
        "ruleset": draft.ruleset,
        "roll": roll,
        "standing": standing(army),
        "last_edit": last_edit(draft.row),
        "settings_form": SettingsForm(draft.ruleset, army),
    }
    return render(request, "armybuilder/rosters/army.html", context | page_of(roll))


def _about(chosen: Member, draft: Draft) -> dict[str, Any]:
    unit, army, assigned = chosen.unit, draft.army, draft.ruleset.assigned_stats
    labels = assigned.labels if assigned else {}
    numbers = assigned.suggested(army.house_values).values() if assigned else ()
    top_level = {item.id for item in unit.items}
    lines: list[tuple[Item, bool]] = [(item, item.id in top_level) for item in walk(unit.items)]
    return {
        "chosen": chosen,
        "unit": unit,
        "unit_url": reverse("armybuilder:change-unit", args=[army.id, unit.id]),
        "position": [one.id for one in army.units].index(unit.id) + 1,
        "alike": len(chosen.variant.units),
        "unit_form": UnitForm(draft.ruleset, army, unit),
        "assigned": [(key, label, unit.stats[key]) for key, label in labels.items()],
        "stats_are_legal": sorted(unit.stats.values()) == sorted(numbers),
        "lines": lines,
        "can_buy": has_equipment_for(draft.armory, unit),
    }
