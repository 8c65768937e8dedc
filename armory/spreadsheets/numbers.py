"""Numbers as any country writes them, where `1,200` and `1.200` can each mean two things."""

import re
from collections.abc import Iterable
from decimal import Decimal

from armory.spreadsheets.grid import Cell, quoted
from rulesets.core.errors import GameError
from rulesets.core.words import fold

Readings = dict[str, Decimal]
"""What a text means if the decimal mark is a point, and if it is a comma."""

_POINT, _COMMA = ".", ","
_LONGEST_NUMBER = 400
"""Enough for any float written out in full."""
_MINUS_SIGNS = str.maketrans("−–—", "---")
_SEPARATOR_SUGGESTS = {",": _POINT, ";": _COMMA}


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?P<gap>[{other} '’])\d{{3}}(?:(?P=gap)\d{{3}})*"
    return re.compile(
        rf"(?P<sign>[+-]?) ?(?=[{mark}]?\d)(?P<whole>{grouped}|\d*)"
        rf"(?:[{mark}](?P<fraction>\d+))?(?P<exponent>e[+-]?\d\d?)?",
        re.ASCII,
    )


_PATTERNS = {_POINT: _pattern(_POINT, _COMMA), _COMMA: _pattern(_COMMA, _POINT)}


def readings(text: str) -> Readings:
    found = {}
    for mark, pattern in _PATTERNS.items() if len(text) <= _LONGEST_NUMBER else ():
        parts = pattern.fullmatch(text.translate(_MINUS_SIGNS))
        if parts and not (parts["gap"] and parts["exponent"]):
            whole = "".join(filter(str.isdigit, parts["whole"])) or "0"
            fraction = f".{parts['fraction']}" if parts["fraction"] else ""
            found[mark] = Decimal(f"{parts['sign']}{whole}{fraction}{parts['exponent'] or ''}")
    return found


def unambiguous(number: Decimal) -> Decimal:
    """The number with no needless zeros, but 1.125 as 1.1250, which nobody reads as 1,125."""
    text = f"{number.normalize():f}"
    return Decimal(f"{text}0" if _is_doubtful(readings(text)) else text)


def either(cell: Cell, meanings: Iterable[Decimal]) -> GameError:
    low, high = (f"{unambiguous(meaning):f}" for meaning in sorted(meanings))
    return GameError(
        f"{quoted(cell)} could mean {high} or {low}, and the file does not say which. "
        "Write one of those two."
    )


def _is_doubtful(found: Readings) -> bool:
    return len(set(found.values())) > 1


def _mark_in(doubtful: Readings) -> str:
    """The one mark in a text such as 1,200, which makes it smaller when read as a decimal."""
    return min(doubtful, key=doubtful.__getitem__)


def _places(number: Decimal) -> int:
    return -int(number.as_tuple().exponent)


class Prices:
    """Reads each price in the light of its whole column."""

    def __init__(self, cells: Iterable[Cell], *, separator: str, currency: str | None) -> None:
        words = rf"[$€£¥]|{re.escape(fold(currency or 'points'))}|points?|pts?\.?|cr\.?"
        self._price = re.compile(rf"'?(?:{words})? ?(.*?)( ?k)? ?(?:{words})?")
        column = [found for cell in cells if (found := self._readings(cell)[0])]
        self._doubtful = list(filter(_is_doubtful, column))
        self._decimal_mark = self._decide(column, separator)

    def read(self, cell: Cell) -> Decimal:
        found, factor = self._readings(cell)
        if not found:
            raise GameError(f"{quoted(cell)} is not a price. Write a number, such as 1200 or 10k.")
        if not _is_doubtful(found):
            return next(iter(found.values())) * factor
        if self._decimal_mark is None:
            raise either(cell, (meaning * factor for meaning in found.values()))
        return found[self._decimal_mark] * factor

    def notes(self) -> list[str]:
        """How the doubtful prices were read, if there were any."""
        if not (self._doubtful and self._decimal_mark):
            return []
        found = self._doubtful[0]
        written = str(min(found.values())).replace(_POINT, _mark_in(found))
        meant = f"{unambiguous(found[self._decimal_mark]):f}"
        return [f"Prices written like “{written}” were read as {meant}."]

    def _readings(self, cell: Cell) -> tuple[Readings, int]:
        if isinstance(cell, Decimal):
            return dict.fromkeys(_PATTERNS, cell) if cell.is_finite() else {}, 1
        parts = self._price.fullmatch(fold(str(cell)[: 2 * _LONGEST_NUMBER]))
        return (readings(parts[1]), 1000 if parts[2] else 1) if parts else ({}, 1)

    def _decide(self, column: list[Readings], separator: str) -> str | None:
        """The decimal mark, where the column or the file's separator makes it plain."""
        proven = {mark for found in column if len(found) == 1 for mark in found}
        used = {_mark_in(found) for found in self._doubtful}
        # Whoever writes 600 or 12.5 would write 1.2, so a zero at the end of 1.200 is a digit.
        padded = {_mark_in(found) for found in self._doubtful if max(found.values()) % 10 == 0}
        varied = any(_places(min(found.values())) != 3 for found in column)
        grouping = padded if varied else set()
        if proven:
            return None if len(proven) > 1 or proven & grouping else proven.pop()
        if len(used) != 1:
            return None
        other = _COMMA if _POINT in used else _POINT
        return other if grouping or _SEPARATOR_SUGGESTS.get(separator) == other else None
