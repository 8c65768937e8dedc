"""Which selections are units, and how many models each has. A roster does not reliably say."""

import re
from collections.abc import Sequence

from armybuilder.rosters.tree import Branch
from rulesets.imported.stats import is_body

_UNIT_TYPES = {"unit", "model", "unit-group"}
_CONFIGURATION = re.compile(r"configuration|army composition|game options|allegiance", re.I)
_BLOCK_OF_MODELS = re.compile(r"([1-9][0-9]?) [^\W\d]")


def are_units(selections: Sequence[Branch]) -> list[bool]:
    """Where nothing looks like a unit, all that is not filed as configuration counts as one."""
    open_to_it = [not _CONFIGURATION.search(selection.role) for selection in selections]
    guesses = [
        is_open and any(one.type in _UNIT_TYPES or _has_body(one) for one in selection.walk())
        for is_open, selection in zip(open_to_it, selections, strict=True)
    ]
    return guesses if any(guesses) else open_to_it


def models(selection: Branch) -> int:
    return _typed_models(selection) or _untyped_models(selection) or selection.number


def _typed_models(branch: Branch) -> int:
    under = sum(map(_typed_models, branch.branches))
    # A "model" that has models under it, and no stats of its own, is really their squad.
    if branch.type == "model" and (not under or _has_body(branch)):
        return _count(branch) + under
    return under


def _untyped_models(selection: Branch) -> int:
    """Those entered as upgrades, which give themselves away by their stats or their names."""
    under = [one for branch in selection.branches for one in branch.walk()]
    blocks = [one for one in under if _is_block_of(selection, one)]
    return sum(map(_count, blocks or filter(_has_body, under)))


def _is_block_of(unit: Branch, branch: Branch) -> bool:
    """Like "10 Spearmen" under "Spearmen", and unlike "2 Cannons" under "Tank"."""
    stem = unit.name.split()[-1].casefold().rstrip("s")
    return bool(_BLOCK_OF_MODELS.match(branch.name)) and stem in branch.name.casefold()


def _count(branch: Branch) -> int:
    block = _BLOCK_OF_MODELS.match(branch.name)
    return branch.number * (int(block[1]) if block else 1)


def _has_body(branch: Branch) -> bool:
    return any(map(is_body, branch.stat_lines))
