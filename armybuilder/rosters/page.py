"""An imported army as a page. Its long rules are written out once, in the glossary."""

from dataclasses import dataclass, replace
from typing import Any

from rulesets.core.roll_call import RollCall, Variant
from rulesets.core.sheets import Rule, Sheet
from rulesets.imported.profiles import FORCE, Selection

_LONGEST_RULE_IN_PLACE = 160


@dataclass(frozen=True)
class Card:
    sheet: Sheet
    in_glossary: list[tuple[int, str]]
    """The number and name of each rule that is left off the sheet."""
    variant: Variant | None = None


def page_of(roll: RollCall) -> dict[str, Any]:
    glossary = [rule for rule in roll.glossary if rule.name and rule.text]
    long = {
        rule: number
        for number, rule in enumerate(glossary, start=1)
        if len(rule.text) > _LONGEST_RULE_IN_PLACE
    }
    army_sheet = roll.army_sheet
    forces = sum(Selection.of(item.profile).type == FORCE for item in roll.army.items)
    return {
        "cards": [_card(variant.sheet, long, variant) for variant in roll.variants],
        "army_card": army_sheet and _card(army_sheet, long),
        "glossary": glossary,
        "has_several_forces": forces > 1,
    }


def _card(sheet: Sheet, long: dict[Rule, int], variant: Variant | None = None) -> Card:
    in_place = tuple(rule for rule in sheet.rules if rule not in long)
    named = [(long[rule], rule.name) for rule in sheet.rules if rule in long]
    return Card(replace(sheet, rules=in_place), named, variant)
