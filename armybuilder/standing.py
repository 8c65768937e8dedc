"""How an army stands against its limits and its game's rules."""

from dataclasses import dataclass
from decimal import Decimal

from rulesets.core.army import Army
from rulesets.core.checks import problems
from rulesets.registry import ruleset_for


@dataclass(frozen=True)
class Spending:
    currency: str
    cost: Decimal
    budget: Decimal | None

    @property
    def left(self) -> Decimal:
        return Decimal(0) if self.budget is None else max(Decimal(0), self.budget - self.cost)

    @property
    def over(self) -> Decimal:
        return Decimal(0) if self.budget is None else max(Decimal(0), self.cost - self.budget)


@dataclass(frozen=True)
class Standing:
    spending: list[Spending]
    problems: list[str]
    advice: list[str]


def standing(army: Army) -> Standing:
    return Standing(
        [Spending(name, cost, army.budgets.get(name)) for name, cost in army.costs.items()],
        problems(army),
        list(ruleset_for(army.game).advice(army)),
    )
