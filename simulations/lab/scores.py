"""Results as the lab counts them: a win is one, and a draw a half."""

from random import Random

from rulesets.core.simulator import Contest
from simulations.jobs import compiling
from simulations.jobs.work import Json, Part

Z_95 = 1.96
"""A 95% interval reaches this many standard errors each way."""
BATTLES_A_PART = 600


def chance_for(*purpose: object) -> Random:
    """Dice of its own for each purpose, the same in every process."""
    return Random("/".join(map(str, purpose)))


def score(contest: Contest, battles: int, chance: Random) -> float:
    """What the first army takes from this many new battles."""
    simulator = compiling.loaded(contest.armies[0].game)
    tally = simulator.fight(contest, seed=chance.getrandbits(62), count=battles)
    return tally.wins[0] + tally.draws / 2


def split(ask: Json, battles: int) -> list[Part]:
    """One run of battles as parts, whose asks gain `first` and `battles`."""
    sizes = {n: min(BATTLES_A_PART, battles - n) for n in range(0, battles, BATTLES_A_PART)}
    return [Part(ask | {"first": first, "battles": size}, size) for first, size in sizes.items()]
