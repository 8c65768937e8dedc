"""Random legal armies that spend their budget.

Each army has its own taste, so that it leans on a few entries as a player's does. Units are drawn
to that taste, and then small changes are kept while they bring the army nearer to its order.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from zlib import crc32

from rulesets.core.armory import Kind
from simulations.lab.armies.stock import Loadout, Stock

Roster = list[Loadout]

MOST_UNITS = 40
_UNSPENT = 0.01
_CHANGES_TRIED = 240
_DRAWS_FOR_AN_ITEM = 6
_EVENNESS_OF_TASTE = 0.6
_LEAST_TASTE = 0.01


@dataclass(frozen=True, kw_only=True)
class Order:
    """What an army is to be."""

    prices: Sequence[float]
    budget: float
    size: int | None = None
    """An exact number of units."""
    half: int | None = None
    """The half of all armies that it must come from: see `half_of`."""
    unarmed: float = 0
    """The chance that a unit goes without equipment that it needs."""

    def cost(self, roster: Roster) -> float:
        return sum(self.prices[entry] for loadout in roster for entry in loadout)


def half_of(roster: Roster) -> int:
    """Splits all armies in two by make-up, so that two studies need never share one."""
    return crc32(repr(sorted(roster)).encode()) >> 16 & 1


class Recruiter:
    """Makes one army."""

    def __init__(self, stock: Stock, order: Order, chance: Random) -> None:
        self._stock = stock
        self._order = order
        self._chance = chance
        self._taste = [
            chance.gammavariate(_EVENNESS_OF_TASTE, 1) + _LEAST_TASTE for _ in stock.entries
        ]
        self._appetite = {kind: chance.random() ** 2 for kind in stock.shelves}
        self._unit_types = stock.unit_types
        self._most_units = order.size or stock.pattern.unit_limit or MOST_UNITS

    def roster(self) -> Roster | None:
        """None if it found no legal army within the budget."""
        return self._settled(self._first_draft())

    def variation(self, roster: Roster) -> Roster | None:
        """The army with one unit drawn afresh, and brought back to the order."""
        self._keep_to_allies_of(roster)
        return self._settled(self._with_unit(roster, self._new_unit()))

    def _first_draft(self) -> Roster:
        roster = [self._new_unit()]
        self._keep_to_allies_of(roster)
        faults = self._stock.faults(roster)
        for _ in range(4 * self._most_units):
            unit = self._new_unit()
            is_wanted = self._order.size or not self._order.prices[unit[0]]
            is_spent = self._order.cost(roster) + self._order.cost([unit]) / 2 > self._order.budget
            if len(roster) == self._most_units or (is_spent and not is_wanted):
                break
            if (then := self._stock.faults([*roster, unit])) <= faults:
                roster, faults = [*roster, unit], then
        return roster

    def _settled(self, roster: Roster) -> Roster | None:
        faults, misses = self._stock.faults(roster), self._misses(roster)
        for tried in range(_CHANGES_TRIED):
            if not faults and not any(misses):
                break
            if tried == _CHANGES_TRIED // 3:
                # Its favourites cannot be made to add up, so anything will do.
                self._taste = [1.0] * len(self._taste)
                self._appetite = dict.fromkeys(self._appetite, 0.3)
            changed = self._changed(roster)
            then = self._misses(changed)
            if faults or then < misses:
                faults_then = self._stock.faults(changed)
                if (faults_then, then) < (faults, misses):
                    roster, faults, misses = changed, faults_then, then
        return None if faults or self._order.cost(roster) > self._order.budget else roster

    def _misses(self, roster: Roster) -> tuple[float, ...]:
        """How far the army is from its order, the gravest first."""
        order = self._order
        left = order.budget - order.cost(roster)
        # Overspending is never allowed, so the least of it weighs as much as some thrift.
        gap = max(left - order.budget * _UNSPENT, 0) if left >= 0 else order.budget / 20 - 3 * left
        in_wrong_half = order.half is not None and half_of(roster) != order.half
        return abs(len(roster) - (order.size or len(roster))), gap, in_wrong_half

    def _changed(self, roster: Roster) -> Roster:
        chance = self._chance
        place = chance.randrange(len(roster))
        unit, rest = roster[place], roster[:place] + roster[place + 1 :]
        is_over = self._order.cost(roster) > self._order.budget
        move = chance.random()
        if move < 0.4:
            return [*rest, self._new_unit()]
        if move < 0.55 and is_over and rest and self._order.prices[unit[0]]:
            return rest
        if move < 0.55 and len(roster) < self._most_units:
            return [*roster, self._new_unit()]
        if is_over or move > 0.9:
            return [*rest, self._without_an_item(unit)]
        kinds = list(self._stock.shelves)
        return [*rest, self._with_an_item(unit, chance.choice(kinds)) if kinds else unit]

    def _with_unit(self, roster: Roster, unit: Loadout) -> Roster:
        place = self._chance.randrange(len(roster))
        return [*roster[:place], unit, *roster[place + 1 :]]

    def _keep_to_allies_of(self, roster: Roster) -> None:
        stock, army = self._stock, self._stock.army(roster)
        allies = [t for t in stock.unit_types if stock.ruleset.recruits(stock.entries[t], army)]
        self._unit_types = allies or stock.unit_types

    def _new_unit(self) -> Loadout:
        unit: Loadout = (self._pick(self._unit_types),)
        for kind, appetite in self._appetite.items():
            if kind.needed and not self._count(unit, kind, standard=True):
                if self._chance.random() < self._order.unarmed:
                    return unit
                unit = self._with_an_item(unit, kind)
            for _ in range(kind.most_useful):
                if self._chance.random() < appetite:
                    unit = self._with_an_item(unit, kind)
        return unit

    def _with_an_item(self, unit: Loadout, kind: Kind) -> Loadout:
        shelf = self._stock.shelves[kind]
        if shelf and self._count(unit, kind) < kind.most_useful:
            on_offer = self._stock.on_offer(unit, kind)
            for _ in range(_DRAWS_FOR_AN_ITEM if on_offer else 0):
                if larger := self._stock.with_item(unit, self._pick(on_offer)):
                    return larger
        return unit

    def _without_an_item(self, unit: Loadout) -> Loadout:
        shelves = self._stock.shelves.items()
        spare = [
            item
            for kind, shelf in shelves
            if not kind.needed or self._count(unit, kind, standard=True) > 1
            for item in unit[1:]
            if item in shelf
        ]
        dropped = self._chance.choice(spare) if spare else None
        return tuple(entry for entry in unit if entry != dropped)

    def _count(self, unit: Loadout, kind: Kind, *, standard: bool = False) -> int:
        items = self._stock.unit(unit).items
        return sum(item.kind == kind.key and (standard or not item.standard) for item in items)

    def _pick(self, places: Sequence[int]) -> int:
        return self._chance.choices(places, [self._taste[place] for place in places])[0]
