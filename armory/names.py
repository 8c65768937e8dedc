"""Names for things that a player did not name, so that a list tells them apart."""

from collections.abc import Iterable
from itertools import count

from rulesets.core.army import LONGEST_NAME


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name itself, or else with the lowest free number from 2."""
    return _first_free(name, "", " {}", taken)


def name_of_copy(name: str, taken: Iterable[str]) -> str:
    return _first_free(name, " (copy)", " (copy {})", taken)


def _first_free(name: str, first: str, numbered: str, taken: Iterable[str]) -> str:
    used = set(taken)
    endings = (first if number == 1 else numbered.format(number) for number in count(1))
    names = (name[: LONGEST_NAME - len(ending)] + ending for ending in endings)
    return next(one for one in names if one not in used)
