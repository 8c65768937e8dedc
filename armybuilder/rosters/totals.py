"""Making a roster's costs add up as the program that saved it meant them to."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from armybuilder.rosters.tree import Branch, Tree
from rulesets.core.costs import MOST_COST, total
from rulesets.core.errors import GameError
from rulesets.core.words import figure

_CLOSE_ENOUGH = Decimal("0.005")


@dataclass(frozen=True)
class Total:
    currency: str
    summed: Decimal
    declared: Decimal | None
    """None where the file gives no total."""

    @property
    def difference(self) -> Decimal:
        gap = Decimal(0) if self.declared is None else self.summed - self.declared
        return gap if abs(gap) >= _CLOSE_ENOUGH else Decimal(0)

    @property
    def remark(self) -> str:
        if self.declared is None or not self.difference:
            return ""
        return (
            f"The roster's own total is {figure(self.declared)} {self.currency}, but what it lists "
            f"adds up to {figure(self.summed)}, which is {figure(abs(self.difference))} "
            f"{'more' if self.difference > 0 else 'less'}. Muster goes by what it lists."
        )


def settle(tree: Tree) -> list[Total]:
    """Leave each branch with only its own cost, so that the army's is their sum."""
    everything = [branch for top in tree.selections for branch in top.walk()]
    spent = total(branch.costs for branch in (*everything, *tree.forces))
    totals = [_settle(tree, everything, name) for name in {**tree.declared, **spent}]
    if any(abs(amount) > MOST_COST for one in everything for amount in one.costs.values()):
        raise GameError(f"The roster has a cost of more than {figure(MOST_COST)}.")
    return [one for one in totals if one.summed or one.declared]


def _settle(tree: Tree, everything: list[Branch], currency: str) -> Total:
    declared = tree.declared.get(currency)
    target = declared or Decimal(0)
    forces, summed = _sum(tree.forces, currency), _sum(everything, currency)
    top_level = _sum(tree.selections, currency)

    def explains(selections: Decimal) -> bool:
        return min(abs(selections - target), abs(selections + forces - target)) < _CLOSE_ENOUGH

    if declared and not tree.from_new_recruit and not explains(summed) and explains(top_level):
        _take_children_out(everything, currency)
        summed = top_level
    # With no totals to go by, a force's cost counts unless it only repeats its selections'.
    is_nearer = abs(summed + forces - target) < abs(summed - target)
    if is_nearer if tree.declared else forces != summed:
        return Total(currency, summed + forces, declared)
    for force in tree.forces:
        if (amount := force.costs.pop(currency, None)) and declared is not None:
            force.remarks.append(f"Not in the total: {figure(amount)} {currency} for {force.name}.")
    return Total(currency, summed, declared)


def _take_children_out(parents_first: list[Branch], currency: str) -> None:
    for branch in parents_first:
        if own := branch.costs.pop(currency, 0) - _sum(branch.branches, currency):
            branch.costs[currency] = own


def _sum(branches: Iterable[Branch], currency: str) -> Decimal:
    return sum((branch.costs.get(currency, Decimal(0)) for branch in branches), Decimal(0))
