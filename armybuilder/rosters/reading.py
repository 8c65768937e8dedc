"""From a roster to an army, with its units as guessed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from armybuilder.rosters import guessing
from armybuilder.rosters.corrections import as_unit, check_size
from armybuilder.rosters.nodes import Node
from armybuilder.rosters.totals import Total, settle
from armybuilder.rosters.tree import Branch, Tree
from rulesets.core.army import LONGEST_NAME, LONGEST_TEXT, MOST_QUANTITY, Army, Item
from rulesets.core.profiles import Profile
from rulesets.core.words import shortened
from rulesets.imported.profiles import FORCE, KEY, SELECTION, Selection, Source


@dataclass(frozen=True)
class Roster:
    army: Army
    totals: tuple[Total, ...]


def read_roster(root: Node) -> Roster:
    tree = Tree(root)
    # Most armies that are too large can be refused without reading them through.
    check_size(units=sum(map(guessing.is_plainly_a_unit, tree.tops)), others=0)
    guesses = guessing.are_units(tree.selections)
    forces = [*_rules_of_the_roster(tree.roster), *tree.forces]
    check_size(units=sum(guesses), others=len(forces) + guesses.count(False))
    totals = tuple(settle(tree))
    tops = [
        (_item(selection, position), is_unit)
        for position, (selection, is_unit) in enumerate(
            zip(tree.selections, guesses, strict=True), start=len(forces) + 1
        )
    ]
    units = (item for item, is_unit in tops if is_unit)
    name = tree.roster.custom_name or tree.roster.name
    army = Army(
        game=KEY,
        name=shortened(name, LONGEST_NAME),
        notes=_notes(name),
        house_values=Profile(),
        options=Source(
            game_system=shortened(tree.game_system, LONGEST_NAME),
            private_notes=tree.roster.custom_notes,
            remarks=tuple(total.remark for total in totals if total.remark),
        ),
        # BattleScribe writes -1 for no limit, and New Recruit writes 0.
        budgets={currency: limit for currency, limit in tree.limits.items() if limit > 0},
        units=tuple(as_unit(item, number) for number, item in enumerate(units, start=1)),
        items=(
            *(_item(force, position) for position, force in enumerate(forces, start=1)),
            *(item for item, is_unit in tops if not is_unit),
        ),
    )
    return Roster(army, totals)


def _rules_of_the_roster(roster: Branch) -> list[Branch]:
    holder = Branch(name="The whole roster", type=FORCE)
    has_any = roster.rules or roster.stat_lines
    return [replace(holder, rules=roster.rules, stat_lines=roster.stat_lines)] if has_any else []


def _item(branch: Branch, position: int = 0) -> Item:
    """Only the top level has positions, and only there can a selection become a unit."""
    quantity = _countable(branch.number)
    odd_number = f"Number in the roster: {branch.number:,}." * (quantity != branch.number)
    return Item(
        name=shortened(branch.name, LONGEST_NAME),
        kind=SELECTION,
        quantity=quantity,
        costs=branch.costs,
        description=_notes(branch.name, branch.custom_name, remarks=[odd_number, *branch.remarks]),
        items=tuple(map(_item, branch.branches)),
        profile=Selection(
            type=branch.type,
            custom_name=shortened(branch.custom_name, LONGEST_NAME),
            private_notes=branch.custom_notes,
            force=shortened(branch.force, LONGEST_NAME),
            role=branch.role,
            keywords=branch.keywords,
            stat_lines=branch.stat_lines,
            rules=branch.rules,
            models=_countable(guessing.models(branch)) if position else 1,
            entry_id=branch.entry_id,
            selection_id=branch.id,
            position=position,
        ),
    )


def _countable(number: int) -> int:
    return min(max(number, 1), MOST_QUANTITY)


def _notes(*names: str, remarks: Iterable[str] = ()) -> str:
    whole = (f"Full name: {name}" for name in names if len(name) > LONGEST_NAME)
    return shortened("\n".join(filter(None, (*remarks, *whole))), LONGEST_TEXT)
