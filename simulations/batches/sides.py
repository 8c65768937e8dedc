"""The armies of a batch: telling them apart, and what to say before they fight."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import dist

from rulesets.core.army import Army
from rulesets.core.checks import pairing_problems, problems
from rulesets.core.words import counted, figure
from simulations.jobs.compiling import simulator_for

_SPARE_COLOURS = ("#3573b9", "#c2492b", "#3f8f4f", "#c98f12", "#8b56b5", "#1d9a9a", "#c9558f")
_NEAREST_COLOURS = 80
_UNEVEN = 1.1


@dataclass(frozen=True)
class Side:
    name: str
    colour: str

    @property
    def lettering(self) -> str:
        """A colour that can be read on this one."""
        return "#000" if _brightness(self.colour) > 140 else "#fff"


def sides_of(armies: Sequence[Army]) -> list[Side]:
    """An army keeps its name and colour, unless another's or the page's is too like it."""
    names = [army.name for army in armies]
    sides: list[Side] = []
    for place, army in enumerate(armies, start=1):
        name = army.name if names.count(army.name) == 1 else f"{army.name} ({place})"
        clear = (c for c in (army.colour, *_SPARE_COLOURS) if _stands_out(c, sides))
        sides.append(Side(name, next(clear, army.colour)))
    return sides


def warnings_for(armies: Sequence[Army]) -> list[str]:
    """Why the match is illegal or uneven. It is fought all the same."""
    found = [f"{army.name}: {problem}" for army in armies for problem in problems(army)]
    for army, opponent in combinations(armies, 2):
        found += pairing_problems(army, opponent) or _uneven(army, opponent)
    return list(dict.fromkeys(found))


def left_out_of(armies: Sequence[Army]) -> list[str]:
    simulator = simulator_for(armies[0].game)
    found = (f"{army.name}: {thing}" for army in armies for thing in simulator.left_out(army))
    return list(dict.fromkeys(found))


def _uneven(army: Army, opponent: Army) -> Iterator[str]:
    ours, theirs = army.costs, opponent.costs
    currencies = [name for name in {**ours, **theirs} if ours.get(name) or theirs.get(name)]
    for currency in currencies:
        one, other = ours.get(currency, 0), theirs.get(currency, 0)
        if max(one, other) > _UNEVEN * float(min(one, other)):
            yield (
                f"The match is uneven: {army.name} costs {figure(one)} {currency}, "
                f"and {opponent.name} {figure(other)}."
            )
    if not currencies and len(army.units) != len(opponent.units):
        yield (
            f"The match is uneven: {army.name} has {counted(len(army.units), 'unit')}, "
            f"and {opponent.name} {len(opponent.units)}."
        )


def _stands_out(colour: str, others: Sequence[Side]) -> bool:
    apart = (dist(_channels(colour), _channels(other.colour)) for other in others)
    return 45 < _brightness(colour) < 215 and all(gap >= _NEAREST_COLOURS for gap in apart)


def _brightness(colour: str) -> float:
    red, green, blue = _channels(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour.removeprefix("#"))
