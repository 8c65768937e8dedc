"""The terms on which an Armory is priced: what is for sale, the budget, and the flat prices."""

from dataclasses import replace
from decimal import Decimal
from random import Random
from statistics import fmean

from rulesets.core.armory import Armory
from rulesets.core.army import Army
from rulesets.core.building import new_army, priced
from rulesets.core.checks import pairing_problems
from rulesets.core.errors import GameError
from simulations.lab.armies.recruiter import Order, Recruiter, Roster
from simulations.lab.armies.stock import Stock

RATING_OF_A_UNIT = 100.0
"""In a game without prices, worth is rated on a scale on which an average unit has this."""
_MOST_UNITS = 16
_USUAL_UNITS = 8
_LEAST_SPENT = 0.75
_FLOORS_A_BUDGET = 500
_DRAWS_FOR_A_PAIR = 40


class Market:
    """Raises GameError if the Armory cannot be priced."""

    def __init__(self, armory: Armory) -> None:
        if not armory.unit_types:
            raise GameError("This Armory has no unit types, so no army can fight. Add some first.")
        pattern = new_army(armory, "Random army")
        limit = pattern.unit_limit and min(pattern.unit_limit, _MOST_UNITS)
        # Armies keep to the prices under test, and not to those that their units carry.
        self.stock = Stock(armory, replace(pattern, budgets={}, unit_limit=limit))
        self.has_prices = self.stock.ruleset.currency is not None
        entries = self.stock.entries
        if self.has_prices:
            self.current = self.stock.prices
            budget = float(sum(pattern.budgets.values()))
            self.budget = (
                budget * limit / pattern.unit_limit if limit and pattern.unit_limit else budget
            )
        else:
            self.current = [RATING_OF_A_UNIT * entry.is_unit_type for entry in entries]
            self.budget = RATING_OF_A_UNIT * (limit or _USUAL_UNITS)
        self.buyable = self.stock.buyable()
        # Under a unit limit, a free unit type is how the game says that only equipment is bought.
        self.free = [t for t in self.stock.unit_types if limit and not self.current[t]]
        self.priced = [place for place in self.buyable if place not in self.free]
        self.flat = self._flat_prices()
        if not limit and (unit_price := self.flat[0]):
            self.budget = min(self.budget, _MOST_UNITS * unit_price)
        self.floor = self.budget / _FLOORS_A_BUDGET
        self._check()

    def _flat_prices(self) -> list[float]:
        """Each kind's mean price, so that an army of average make-up costs what it does now."""
        flat = list(self.current)
        for kind in {self.stock.entries[place].kind for place in self.priced}:
            places = [place for place in self.priced if self.stock.entries[place].kind == kind]
            mean = round(fmean(min(self.current[place], self.budget) for place in places), 4)
            for place in places:
                flat[place] = mean
        return flat

    def _check(self) -> None:
        if len(self.priced) < 2:
            raise GameError("The lab compares entries, and needs at least two that can be bought.")
        if not self.budget:
            raise GameError("This Armory's budget is 0. Set one among its house values.")
        unit_prices = (self.current[place] for place in self.stock.unit_types)
        if not any(self.flat[place] for place in self.priced) or not (
            self.free or any(unit_prices)
        ):
            raise GameError(
                "The lab keeps the scale of the present prices, and these are all 0. "
                "Give the entries rough prices first: one price for all will do."
            )

    def smaller_budget(self, chance: Random) -> float:
        budget = chance.uniform(self.budget * _LEAST_SPENT, self.budget)
        return budget if self.has_prices else round(budget / RATING_OF_A_UNIT) * RATING_OF_A_UNIT

    def army(self, order: Order, chance: Random) -> Roster:
        for draw in range(2 * _DRAWS_FOR_A_PAIR):
            if draw == _DRAWS_FOR_A_PAIR:
                # Where a few dear units always come to a little too much, one of them must go.
                order = replace(order, budget=order.budget * 0.9)
            if roster := Recruiter(self.stock, order, chance).roster():
                return roster
        raise GameError(
            "The lab could not build a legal army within this Armory's budget. "
            "Check that the budget buys a few units, with the equipment that they need."
        )

    def match(self, order: Order, chance: Random) -> tuple[Roster, Roster]:
        """Two armies that may meet."""
        for _ in range(_DRAWS_FOR_A_PAIR):
            ours = self.army(order, chance)
            for theirs in (order, replace(order, size=len(ours))):
                rival = Recruiter(self.stock, theirs, chance).roster()
                if rival and self._may_meet(ours, rival, order):
                    return ours, rival
        raise GameError("The lab could not build two armies from this Armory that may meet.")

    def _may_meet(self, ours: Roster, theirs: Roster, order: Order) -> bool:
        return not pairing_problems(self._costed(ours, order), self._costed(theirs, order))

    def _costed(self, roster: Roster, order: Order) -> Army:
        """At the prices under test, for games in which the two sides' totals must be close."""
        units = (
            replace(
                unit,
                price=priced(self.stock.ruleset, Decimal(order.cost([loadout]))),
                items=tuple(replace(item, costs={}) for item in unit.items),
            )
            for loadout, unit in zip(roster, map(self.stock.unit, roster), strict=True)
        )
        return replace(self.stock.pattern, units=tuple(units))
