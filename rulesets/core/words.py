"""Names and numbers as players type and read them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal
from difflib import get_close_matches
from typing import TypeVar

from rulesets.core.errors import GameError

_T = TypeVar("_T")
_MOST_LISTED = 12
_JOINER = re.compile(r"(?<=\w)[-_](?=\w)")


def fold(name: str) -> str:
    """A name without the differences that nobody means: letter case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def look_up(name: str, known: Mapping[str, _T], what: str) -> _T:
    """Find a name whatever its letter case, or say which known name is nearest."""
    if name in known:
        return known[name]
    folded = {fold(key): key for key in known}
    if fold(name) in folded:
        return known[folded[fold(name)]]
    spelt_alike = [key for key in known if _spaced(key) == _spaced(name)]
    if len(spelt_alike) == 1:
        return known[spelt_alike[0]]
    problem = f"There is no {what} called “{name[:80]}”."
    for nearest in get_close_matches(fold(name)[:80], folded, n=1, cutoff=0):
        problem += f" The nearest is “{folded[nearest]}”."
    if 1 < len(known) <= _MOST_LISTED:
        problem += f" Choose from {listed(known, 'or')}."
    raise GameError(problem)


def _spaced(name: str) -> str:
    """On a command line, people join words with hyphens or underscores."""
    return _JOINER.sub(" ", fold(name))


def listed(words: Iterable[object], joiner: str = "and") -> str:
    *rest, last = [str(word) for word in words] or [""]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def figure(number: float | Decimal) -> str:
    """A number with its thousands marked and no trailing zeros: 1,200 or 7.5."""
    return f"{number:,.4f}".rstrip("0").rstrip(".").replace("-", "−")


def signed(number: float | Decimal) -> str:
    return f"+{figure(number)}" if number > 0 else figure(number)


def inches(length: float) -> str:
    return f'{figure(length)}"'
