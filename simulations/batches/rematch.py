"""Setting up a batch like an earlier one."""

from dataclasses import dataclass
from typing import Any

from accounts.models import User
from armybuilder.selectors import open_army
from common.errors import ReadableError
from simulations.batches.batch import Batch
from simulations.batches.forms import army_field


@dataclass(frozen=True)
class Rematch:
    asked: dict[str, Any]
    """The form as it was filled in, but for the seed. It opens the armies as they are now."""
    gone: list[str]
    """The names of the armies that have since been deleted, or are no longer shared."""


def rematch(actor: User, batch: Batch) -> Rematch:
    kept, gone = [], []
    for reference, side in zip(batch.job.terms["references"], batch.sides, strict=True):
        try:
            open_army(actor=actor, reference=reference)
        except ReadableError:
            gone.append(side.name)
        else:
            kept.append(reference)
    armies = {army_field(place): reference for place, reference in enumerate(kept)}
    house_values = {
        f"house-{key}": value
        for key, value in batch.contest.house_values.as_json().items()
        if key not in batch.ruleset.building_values
    }
    return Rematch(armies | house_values | {"battles": batch.job.battles}, gone)
