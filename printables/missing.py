"""Telling a player about characters that no font has."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass

from printables.drawing.fonts import STAND_IN, missing_from
from rulesets.core.roll_call import RollCall
from rulesets.core.words import listed

_MOST_NAMED = 20


def unprintable(roll: RollCall) -> list[str]:
    """The characters of an army that no font has, found without drawing it."""
    army = roll.army
    sheets = [*(variant.sheet for variant in roll.variants), *roll.equipment_cards]
    own_words = [(unit.label, unit.notes) for unit in army.units]
    texts = _texts([army.name, army.notes, army.costs, own_words, sheets, roll.army_sheet])
    return sorted(missing_from(" ".join(texts)))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple | Mapping):
        for part in value:
            yield from _texts(part)
    elif is_dataclass(value):
        for field in fields(value):
            yield from _texts(getattr(value, field.name))


def code_point(character: str) -> str:
    return f"U+{ord(character):04X}"


def warning(characters: Sequence[str]) -> str:
    """A sentence that names the characters, or "" if there are none."""
    names = [f"{c} ({code_point(c)})" if c.isprintable() else code_point(c) for c in characters]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    if not names:
        return ""
    return f"No font has {listed(names, 'or')}, so “{STAND_IN}” is printed instead."
