"""An army's unit cards and equipment cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from printables.drawing.cutting import deal
from printables.drawing.document import Document
from printables.kinds.cards import Deck
from printables.kinds.headings import army_masthead, say, say_no_units
from rulesets.core.army import walk
from rulesets.core.roll_call import RollCall
from rulesets.core.sheets import Rule, Sheet


def unit_cards(document: Document, roll: RollCall) -> None:
    document.section("Unit cards", own_leaf=True)
    if roll.members:
        print_cards(document, roll, roll.unit_cards)
    else:
        army_masthead(document, roll)
        say_no_units(document)


def equipment_cards(document: Document, roll: RollCall) -> None:
    document.section("Equipment cards", own_leaf=True)
    carriers: dict[str, set[int]] = {}
    for unit in roll.army.units:
        for item in walk(unit.items):
            carriers.setdefault(item.name, set()).add(unit.number)
    if sheets := _kind_by_kind(roll.equipment_cards):
        print_cards(document, roll, [_carried(s, carriers.get(s.title, set())) for s in sheets])
    else:
        army_masthead(document, roll)
        say(document, "This army has no equipment, so there are no cards to print.")


def print_cards(document: Document, roll: RollCall, sheets: Sequence[Sheet]) -> None:
    deck = Deck(army=document.name, game=roll.game_name, look=document.look, backs=document.duplex)
    deal(document, deck.cards(sheets))


def _kind_by_kind(sheets: Sequence[Sheet]) -> list[Sheet]:
    kinds = list(dict.fromkeys(sheet.subtitle for sheet in sheets))
    return sorted(sheets, key=lambda sheet: kinds.index(sheet.subtitle))


def _carried(sheet: Sheet, numbers: set[int]) -> Sheet:
    if not numbers:
        return sheet
    units = f"{'unit' if len(numbers) == 1 else 'units'} {', '.join(_ranges(numbers))}"
    return replace(sheet, rules=(*sheet.rules, Rule("Carried by", units)))


def _ranges(numbers: set[int]) -> Iterator[str]:
    for _, pairs in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in pairs)
        yield f"{first}–{rest[-1]}" if rest else str(first)
