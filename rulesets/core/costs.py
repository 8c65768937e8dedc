"""Costs, in one or more named currencies."""

from collections.abc import Iterable, Mapping
from decimal import Decimal

from rulesets.core.words import figure

Costs = Mapping[str, Decimal]

# What a file may hold and the database keeps exactly.
MOST_COST = Decimal(1_000_000_000)
COST_PLACES = 4


def total(parts: Iterable[Costs]) -> Costs:
    summed: dict[str, Decimal] = {}
    for costs in parts:
        for currency, amount in costs.items():
            summed[currency] = summed.get(currency, 0) + amount
    return summed


def share(costs: Costs, part: int, of: int = 1) -> Costs:
    """What `part` items cost, if `of` items cost this."""
    return {currency: round(amount * part / of, COST_PLACES) for currency, amount in costs.items()}


def written(costs: Costs) -> str:
    return ", ".join(f"{figure(amount)} {currency}" for currency, amount in costs.items())


def json_number(amount: Decimal) -> int | float:
    return int(amount) if amount == int(amount) else float(amount)


def json_costs(costs: Costs) -> dict[str, int | float]:
    return {currency: json_number(amount) for currency, amount in costs.items()}
