"""What the builder's Armory offers an army and the chosen unit."""

from dataclasses import dataclass, replace

from armory.catalogue import Listing, kinds_of, search
from rulesets.core.armory import Armory, Entry, Kind
from rulesets.core.army import Army, Unit, walk
from rulesets.core.attacks import expected_damage
from rulesets.core.building import recruit
from rulesets.core.sheets import Sheet
from rulesets.core.words import figure
from rulesets.registry import ruleset_for


@dataclass(frozen=True)
class Offer:
    entry: Entry
    cost: str
    summary: str
    owned: int
    expected_damage: float | None


def offers(
    army: Army, armory: Armory, unit: Unit | None, *, q: str = "", kind: str = ""
) -> dict[Kind, list[Offer]]:
    """By kind: the unit types that the army may recruit, and the equipment that suits the unit."""
    ruleset = ruleset_for(army.game)
    armory = replace(armory, house_values=army.house_values)
    has_choice_of_types = len(armory.unit_types) > 1
    shelves: dict[str, list[Offer]] = {}
    for listing in search(armory, q=q, kind=kind):
        entry = listing.entry
        if entry.is_unit_type and has_choice_of_types and ruleset.recruits(entry, army):
            owned = sum(one.type == entry.name for one in army.units)
            damage = expected_damage(armory, recruit(armory, entry))
        elif unit and not entry.is_unit_type and ruleset.offers(entry, unit):
            owned = sum(item.quantity for item in walk(unit.items) if item.name == entry.name)
            damage = expected_damage(armory, unit, entry)
        else:
            continue
        shelves.setdefault(entry.kind, []).append(_offer(listing, owned, damage))
    return {shelf: shelves[shelf.key] for shelf in kinds_of(ruleset) if shelf.key in shelves}


def _offer(listing: Listing, owned: int, damage: float | None) -> Offer:
    cost = figure(listing.entry.price) if listing.entry.price else ""
    return Offer(listing.entry, cost, _summary(listing.sheet), owned, damage)


def _summary(sheet: Sheet) -> str:
    stats = " · ".join(f"{stat.label}\N{NO-BREAK SPACE}{stat.value}" for stat in sheet.stats)
    return stats or " ".join(rule.text for rule in sheet.rules) or sheet.notes
