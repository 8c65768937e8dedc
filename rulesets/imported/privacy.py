"""The notes that a player typed into another program may hold personal details."""

from dataclasses import replace
from typing import TypeVar

from rulesets.core.army import Army, Item, Unit
from rulesets.core.profiles import Profile

_Part = TypeVar("_Part", Unit, Item)


def without_private_notes(army: Army) -> Army:
    return replace(
        army,
        options=_cleared(army.options),
        units=tuple(map(_without, army.units)),
        items=tuple(map(_without, army.items)),
    )


def _without(part: _Part) -> _Part:
    return replace(part, profile=_cleared(part.profile), items=tuple(map(_without, part.items)))


def _cleared(profile: Profile) -> Profile:
    return profile.model_copy(update={"private_notes": ""})
