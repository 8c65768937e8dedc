"""The little that can be told about stats without knowing the game."""

import re
from collections.abc import Iterable
from decimal import Decimal

from rulesets.core.army import Unit
from rulesets.core.words import fold
from rulesets.imported.profiles import StatLine, selections_in

_BODIES = {"unit", "model", "operative", "fighter", "warrior", "hero", "character", "vehicle"}
_MOVEMENT = {"m", "mv", "mov", "move", "movement", "sp", "spd", "speed"}
_WOUNDS = {"w", "wounds", "health", "hp", "hit points", "hull", "hull points"}
_STAYING_POWER = _WOUNDS | {"t", "toughness", "de", "def", "defence", "defense", "armour", "armor"}

_LONGEST_STAT = 12
_NUMBER = re.compile(r"([+\-−–]?)(\d{1,6}(?:\.\d{1,3})?)(\D*)")
_DICE = re.compile(r"(\d*[dD]\d+)(?: ?([+-]) ?(\d{1,6}))?(\D*)")


def is_body(line: StatLine) -> bool:
    """Whether it describes a model, and not a weapon or an ability."""
    columns = {column.casefold() for column in line.columns}
    return fold(line.type) in _BODIES or bool(columns & _MOVEMENT and columns & _STAYING_POWER)


def stat_lines(unit: Unit) -> list[StatLine]:
    """Each different one that the unit has, with those of its models first."""
    lines = dict.fromkeys(line for part in selections_in(unit) for line in part.stat_lines)
    return sorted(lines, key=lambda line: not is_body(line))


def stat_key(line: StatLine, column: str) -> str:
    """How an advance names a stat: `M` for all the unit's models, `Rifle: Range` for the rest."""
    return column if is_body(line) else f"{line.name}: {column}"


def adjustable(unit: Unit) -> tuple[str, ...]:
    keys = (
        stat_key(line, column)
        for line in stat_lines(unit)
        for column, value in line.cells.items()
        if len(value) <= _LONGEST_STAT and (is_body(line) or re.search(r"\d", value))
    )
    return tuple(dict.fromkeys(keys))


def adjusted(line: StatLine, unit: Unit) -> StatLine:
    """With what the unit's advances and injuries add."""
    if not (unit.record and unit.record.marks):
        return line
    values = (plus(v, unit.change(stat_key(line, column))) for column, v in line.cells.items())
    return line.model_copy(update={"values": tuple(values)})


def plus(value: str, amount: int) -> str:
    """Add to the number in a stat, and keep its notation: 6" and 1 make 7", 4+ and −1 make 3+."""
    if not amount:
        return value
    if dice := _DICE.fullmatch(value):
        bonus = (int(dice[2] + dice[3]) if dice[2] else 0) + amount
        return f"{dice[1]}{f'{bonus:+}' if bonus else ''}{dice[4]}"
    if number := _NUMBER.fullmatch(value):
        sign, digits, notation = number.groups()
        result = Decimal(digits) * (1 if sign in ("", "+") else -1) + amount
        return f"{'+' if sign == '+' and result > 0 else ''}{result}{notation}"
    return f"{value} ({amount:+})".strip()


def most_wounds(lines: Iterable[StatLine]) -> int:
    """Of the toughest model, or 0 if no column is plainly its wounds."""
    values = (
        value
        for line in filter(is_body, lines)
        for column, value in line.cells.items()
        if column.casefold() in _WOUNDS
    )
    return max((int(value) for value in values if re.fullmatch("[0-9]{1,3}", value)), default=0)
