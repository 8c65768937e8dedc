"""An army that is open for one edit, and the undoing of edits."""

from dataclasses import dataclass, replace
from functools import cached_property
from uuid import UUID

from django.db import transaction

from accounts.models import User
from armory.selectors import built_in_armory, load_armory
from armybuilder import models
from armybuilder.saving import save_army
from armybuilder.selectors import load_army, own_army, unit_in
from common.errors import Refused
from rulesets.core.armory import Armory
from rulesets.core.army import Army, Unit
from rulesets.core.army_file import army_as_json, army_from_json
from rulesets.core.ruleset import Ruleset
from rulesets.registry import ruleset_for

_STEPS_KEPT = 30


@dataclass
class Draft:
    row: models.Army
    army: Army
    touched: UUID | None = None
    """The unit that the last edit made or brought back."""

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_for(self.army.game)

    @cached_property
    def armory(self) -> Armory:
        if not self.ruleset.has_armory:
            return self.ruleset.armory
        return load_armory(self.row.armory or built_in_armory(self.row.game))

    @property
    def stock(self) -> Armory:
        """The Armory under the army's house values, which hold until its owner takes new ones."""
        return replace(self.armory, house_values=self.army.house_values)

    def units(self, unit_id: UUID, *, whole_variant: bool) -> list[Unit]:
        unit = unit_in(self.army, unit_id)
        variant = unit.variant
        return (
            [one for one in self.army.units if one.variant == variant] if whole_variant else [unit]
        )

    def save(self, army: Army, label: str, *, touched: UUID | None = None) -> "Draft":
        """Store the edited army. `label` completes the sentence "Undo …"."""
        if army != self.army:
            self._remember(army, label)
            save_army(self.row, army, before=self.army)
        self.army, self.touched = army, touched
        return self

    def _remember(self, edited: Army, label: str) -> None:
        now = {unit.id: unit for unit in edited.units}
        changed = tuple(unit for unit in self.army.units if now.get(unit.id) != unit)
        self.row.steps.create(
            label=label,
            before=army_as_json(replace(self.army, units=changed), ids=True),
            order=[str(unit.id) for unit in self.army.units],
        )
        self.row.steps.filter(id__in=self.row.steps.values("id")[_STEPS_KEPT:]).delete()


def open_draft(actor: User, army_id: UUID, *, lock: bool = True) -> Draft:
    """Only its owner can open an army. An edit holds the lock, inside its transaction."""
    row = own_army(actor, army_id, lock=lock)
    return Draft(row, load_army(row))


def last_edit(row: models.Army) -> str | None:
    return row.steps.values_list("label", flat=True).first()


@transaction.atomic
def undo(*, actor: User, army_id: UUID) -> Draft:
    draft = open_draft(actor, army_id)
    step = draft.row.steps.first()
    if step is None:
        raise Refused("There is nothing to undo.")
    before = army_from_json(step.before)
    units = {str(unit.id): unit for unit in (*draft.army.units, *before.units)}
    restored = replace(before, units=tuple(units[unit_id] for unit_id in step.order))
    save_army(draft.row, restored, before=draft.army)
    step.delete()
    return Draft(draft.row, load_army(draft.row), before.units[0].id if before.units else None)
