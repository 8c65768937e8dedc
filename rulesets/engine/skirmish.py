"""How a skirmish ends: with one side left, or on health at the turn limit."""

from enum import IntEnum
from typing import TypeVar

from rulesets.core.jitable import jitable
from rulesets.engine.match import Combatant, Match, Outcome, most_health_left
from rulesets.engine.records import Rows

ENDINGS = ("Only one side is left alive", "The turn limit is reached")

_C = TypeVar("_C", bound=Combatant)


class _Ending(IntEnum):
    LAST_SIDE_ALIVE = 0
    TURN_LIMIT = 1


@jitable
def outlasted(survivor: int, turn: int) -> Outcome:
    return Outcome(survivor, _Ending.LAST_SIDE_ALIVE.value, turn)


@jitable
def out_of_time(match: Match, units: Rows[_C], turn_limit: int) -> Outcome:
    return Outcome(most_health_left(match, units), _Ending.TURN_LIMIT.value, turn_limit)
