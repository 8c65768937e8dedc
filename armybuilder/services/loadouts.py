"""Buying equipment and giving it back, for one unit or a whole variant."""

from uuid import UUID

from django.db import transaction

from accounts.models import User
from armybuilder.selectors import unit_in
from armybuilder.services.draft import Draft, open_draft
from common.errors import NotFound
from rulesets.core.army import walk
from rulesets.core.building import bought, equipped, unequipped, with_units


@transaction.atomic
def equip(
    *,
    actor: User,
    army_id: UUID,
    unit_id: UUID,
    equipment: str,
    quantity: int = 1,
    whole_variant: bool = False,
) -> Draft:
    draft = open_draft(actor, army_id)
    entry = draft.armory.item(equipment)
    units = [
        equipped(draft.ruleset, unit, bought(draft.ruleset, entry, quantity))
        for unit in draft.units(unit_id, whole_variant=whole_variant)
    ]
    return draft.save(with_units(draft.army, *units), f"buying {entry.name}")


@transaction.atomic
def unequip(
    *,
    actor: User,
    army_id: UUID,
    unit_id: UUID,
    item_id: UUID,
    quantity: int | None = None,
    whole_variant: bool = False,
) -> Draft:
    """Take some of a line away, or without a quantity all of it."""
    draft = open_draft(actor, army_id)
    lines = list(walk(unit_in(draft.army, unit_id).items))
    place = next((place for place, line in enumerate(lines) if line.id == item_id), None)
    if place is None:
        raise NotFound("The unit no longer carries that item.")
    # The units of a variant have the same lines, in the same order.
    units = [
        unequipped(draft.ruleset, unit, list(walk(unit.items))[place].id, quantity)[0]
        for unit in draft.units(unit_id, whole_variant=whole_variant)
    ]
    return draft.save(with_units(draft.army, *units), f"removing {lines[place].name}")
