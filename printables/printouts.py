"""An army on paper. The page, the API and `muster print` all come here."""

from collections.abc import Callable
from datetime import date

from printables.choices import Choices, Kind
from printables.drawing.document import Document
from printables.drawing.look import Look
from printables.drawing.pdf import Pdf
from printables.kinds import maps
from printables.kinds.army_list import army_list
from printables.kinds.blanks import blank_cards, blank_sheets
from printables.kinds.character_sheets import character_sheets
from printables.kinds.counters import counters
from printables.kinds.decks import equipment_cards, unit_cards
from printables.kinds.quick_play import quick_play
from rulesets.core.army import Army
from rulesets.core.errors import GameError
from rulesets.core.missions import Briefing
from rulesets.core.roll_call import RollCall, roll_call

_SECTIONS: dict[Kind, Callable[[Document, RollCall], None]] = {
    Kind.CHARACTER_SHEETS: character_sheets,
    Kind.QUICK_PLAY: quick_play,
    Kind.MAP: maps.table_map,
    Kind.COUNTERS: counters,
    Kind.UNIT_CARDS: unit_cards,
    Kind.EQUIPMENT_CARDS: equipment_cards,
    Kind.BLANK_SHEETS: blank_sheets,
    Kind.BLANK_CARDS: blank_cards,
}


def print_army(army: Army, kind: Kind, choices: Choices, *, day: date | None = None) -> Pdf:
    document = Document(
        name=army.name,
        look=Look(army.colour),
        paper=choices.paper,
        day=day or date.today(),
        duplex=choices.backs and kind.has_cards,
    )
    add_army(document, roll_call(army), kind, choices)
    return document.finished(f"{army.name} – {kind.label}")


def add_army(document: Document, roll: RollCall, kind: Kind, choices: Choices) -> None:
    """Add one kind of printout to a document that may hold other things too."""
    briefing = _briefing(roll, choices) if kind in (Kind.PACK, Kind.MAP) else None
    if kind is Kind.PACK:
        army_list(document, roll)
    for part in pack_contents(roll) if kind is Kind.PACK else [kind]:
        if part is Kind.MAP and briefing:
            maps.briefing(document, roll.game_name, briefing)
        else:
            _SECTIONS[part](document, roll)


def pack_contents(roll: RollCall) -> list[Kind]:
    """The kinds that have something to print for this army, with those to cut up last."""
    army, ruleset = roll.army, roll.ruleset
    content = {
        Kind.CHARACTER_SHEETS: army.units,
        Kind.QUICK_PLAY: army.units or ruleset.reference(army),
        Kind.MAP: ruleset.missions or ruleset.map(army),
        Kind.COUNTERS: army.units and ruleset.counters(army),
        Kind.UNIT_CARDS: army.units,
        Kind.EQUIPMENT_CARDS: army.items or any(unit.items for unit in army.units),
    }
    return [kind for kind, something in content.items() if something]


def _briefing(roll: RollCall, choices: Choices) -> Briefing | None:
    missions = roll.ruleset.missions
    if missions:
        return missions.briefing(
            house_values=roll.army.house_values,
            seed=choices.seed,
            mission=choices.mission,
            layout=choices.layout,
        )
    if choices.mission or choices.layout:
        raise GameError(f"{roll.game_name} has no missions or layouts to choose from.")
    return None
