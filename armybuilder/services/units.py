"""Adding, changing, ordering and removing an army's units."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypedDict, Unpack
from uuid import UUID

from django.db import transaction

from accounts.models import User
from armybuilder.selectors import unit_in
from armybuilder.services.draft import Draft, open_draft
from common.errors import Refused
from common.text import natural_key
from rulesets.core.army import Army, Unit
from rulesets.core.building import (
    bought,
    copy_of_unit,
    enlisted,
    equipped,
    recruit,
    renumbered,
    with_units,
)
from rulesets.core.profiles import parse
from rulesets.core.words import listed, look_up


class Details(TypedDict, total=False):
    name: str
    number: int
    officer: bool
    notes: str
    options: Mapping[str, Any]
    stats: Mapping[str, int]
    position: int
    """In the army's order, from 1."""


@transaction.atomic
def add_units(
    *,
    actor: User,
    army_id: UUID,
    unit_type: str,
    count: int = 1,
    equipment: tuple[str, ...] = (),
    **details: Unpack[Details],
) -> Draft:
    draft = open_draft(actor, army_id)
    armory = draft.stock
    items = [bought(draft.ruleset, armory.item(name)) for name in equipment]
    unit = equipped(draft.ruleset, recruit(armory, armory.unit_type(unit_type)), *items)
    army = _with_details(draft, enlisted(draft.army, unit), unit.id, details)
    army = enlisted(army, *(copy_of_unit(unit_in(army, unit.id)) for _ in range(count - 1)))
    return draft.save(army, f"adding {unit.type}", touched=unit.id)


@transaction.atomic
def change_unit(*, actor: User, army_id: UUID, unit_id: UUID, **details: Unpack[Details]) -> Draft:
    draft = open_draft(actor, army_id)
    label = unit_in(draft.army, unit_id).label
    return draft.save(_with_details(draft, draft.army, unit_id, details), f"changing {label}")


@transaction.atomic
def swap_stats(
    *, actor: User, army_id: UUID, unit_id: UUID, stats: list[str], whole_variant: bool = False
) -> Draft:
    """Two stats trade their numbers, so that a legal set stays legal."""
    draft = open_draft(actor, army_id)
    units = draft.units(unit_id, whole_variant=whole_variant)
    numbers = units[0].stats
    if len(stats) != 2:
        raise Refused("Choose two stats to swap.", field="stats")
    first, second = (look_up(stat, {key: key for key in numbers}, "stat") for stat in stats)
    swapped = {**numbers, first: numbers[second], second: numbers[first]}
    army = with_units(draft.army, *(replace(unit, stats=swapped) for unit in units))
    return draft.save(army, f"swapping {first} and {second}")


@transaction.atomic
def duplicate_unit(*, actor: User, army_id: UUID, unit_id: UUID) -> Draft:
    """Another with the same stats and equipment, right after it. It has no name or commission."""
    draft = open_draft(actor, army_id)
    unit = unit_in(draft.army, unit_id)
    twin = replace(copy_of_unit(unit), name="", officer=False, notes="")
    last_alike = max(i for i, one in enumerate(draft.army.units) if one.variant == unit.variant)
    army = _moved(enlisted(draft.army, twin), twin.id, last_alike + 2)
    return draft.save(army, f"duplicating {unit.label}", touched=twin.id)


@transaction.atomic
def remove_unit(*, actor: User, army_id: UUID, unit_id: UUID) -> Draft:
    draft = open_draft(actor, army_id)
    unit = unit_in(draft.army, unit_id)
    place = draft.army.units.index(unit)
    rest = tuple(one for one in draft.army.units if one is not unit)
    neighbour = rest[min(place, len(rest) - 1)].id if rest else None
    return draft.save(replace(draft.army, units=rest), f"removing {unit.label}", touched=neighbour)


@transaction.atomic
def sort_units(*, actor: User, army_id: UUID, by: str) -> Draft:
    draft = open_draft(actor, army_id)
    orders = {
        "name": sorted(draft.army.units, key=lambda unit: natural_key(unit.label)),
        "number": sorted(draft.army.units, key=lambda unit: unit.number),
    }
    units = tuple(look_up(by, orders, "order"))
    return draft.save(replace(draft.army, units=units), f"sorting by {by}")


@transaction.atomic
def renumber_units(*, actor: User, army_id: UUID) -> Draft:
    """Number the units from 1, in their present order."""
    draft = open_draft(actor, army_id)
    return draft.save(renumbered(draft.army), "renumbering")


def _with_details(draft: Draft, army: Army, unit_id: UUID, details: Details) -> Army:
    unit = unit_in(army, unit_id)
    changes: dict[str, Any] = dict(details)
    if "position" in changes:
        army = _moved(army, unit_id, changes.pop("position"))
    if "options" in changes:
        given = unit.options.as_json() | dict(changes["options"])
        changes["options"] = parse(draft.ruleset.unit_options, given, "option")
    if "stats" in changes:
        changes["stats"] = _legal_stats(draft, unit, changes["stats"])
    if changes.get("number", unit.number) != unit.number:
        # Whoever had the number takes this unit's old one.
        holders = [one for one in army.units if one.number == changes["number"]]
        army = with_units(army, *(replace(one, number=unit.number) for one in holders[:1]))
    return with_units(army, replace(unit, **changes))


def _legal_stats(draft: Draft, unit: Unit, stats: Mapping[str, int]) -> Mapping[str, int]:
    """The given stats if they are a legal set. None at all asks for the suggested one."""
    assigned = draft.ruleset.assigned_stats
    suggested = assigned.suggested(draft.army.house_values) if assigned else {}
    if stats and not suggested:
        raise Refused(f"Stats are not assigned in {draft.ruleset.name}.", field="stats")
    numbers = sorted(suggested.values(), reverse=True)
    if stats and (set(stats) != set(suggested) or sorted(stats.values(), reverse=True) != numbers):
        raise Refused(
            f"Give {unit.label} the numbers {listed(numbers)}, one each for {listed(suggested)}.",
            field="stats",
        )
    return stats or suggested


def _moved(army: Army, unit_id: UUID, position: int) -> Army:
    units = [unit for unit in army.units if unit.id != unit_id]
    units.insert(max(0, position - 1), unit_in(army, unit_id))
    return replace(army, units=tuple(units))
