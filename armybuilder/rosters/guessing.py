"""Which selections are units, and how many models each has. A roster does not reliably say."""

import re
from collections.abc import Sequence

from armybuilder.rosters.tree import Branch, Top
from rulesets.imported.profiles import StatLine
from rulesets.imported.stats import is_body

_UNIT_TYPES = {"unit", "model", "unit-group"}
_CONFIGURATION = re.compile(r"configuration|army composition|game options|allegiance", re.I)
_BLOCK_OF_MODELS = re.compile(r"^[1-9][0-9]? (?=[^\W\d])")
_QUALIFIER = re.compile(r" \(| w/| with ")


def is_plainly_a_unit(top: Top) -> bool:
    return top.node.get("type") in _UNIT_TYPES and not _CONFIGURATION.search(top.role)


def are_units(selections: Sequence[Branch]) -> list[bool]:
    """Where nothing looks like a unit, all that is not filed as configuration counts as one."""
    open_to_it = [not _CONFIGURATION.search(selection.role) for selection in selections]
    guesses = [
        is_open and any(one.type in _UNIT_TYPES or _bodies(one) for one in selection.walk())
        for is_open, selection in zip(open_to_it, selections, strict=True)
    ]
    return guesses if any(guesses) else open_to_it


def models(selection: Branch) -> int:
    bodies = {_stem(line.name) for one in selection.walk() for line in _bodies(one)}
    return _models(selection, bodies) or selection.number


def _models(branch: Branch, bodies: set[str]) -> int:
    """In and under a branch."""
    # What a model has that looks like another model is its mount, or its damaged state.
    inner = [one for one in branch.branches if branch.type != "model" or one.type != "upgrade"]
    counted = [(one, count) for one in inner if (count := _models(one, bodies))]
    under = sum(count for _, count in counted)
    if not under:
        is_model = branch.type == "model" or _bodies(branch) or _stem(branch.name) in bodies
        block = _BLOCK_OF_MODELS.match(branch.name)
        return branch.number * (int(block[0]) if block else 1) if is_model else 0
    return under + branch.number * _leads(branch, [one for one, _ in counted])


def _leads(branch: Branch, followers: list[Branch]) -> bool:
    """Whether its own stats are a leader's, and not those of the models under it."""
    theirs = {_stem(one.name) for one in followers}
    is_apart = any(_stem(line.name) not in theirs for line in _bodies(branch))
    return is_apart and all(map(_bodies, followers))


def _stem(name: str) -> str:
    """The same for "10 Scouts", "Scout (Mounted)" and "Scout w/ Rifle"."""
    without_count = _BLOCK_OF_MODELS.sub("", name.casefold())
    return _QUALIFIER.split(without_count, maxsplit=1)[0].removesuffix("s")


def _bodies(branch: Branch) -> list[StatLine]:
    return [line for line in branch.stat_lines if is_body(line)]
