"""Between a force in the ledger and an army as the games see it."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from uuid import UUID, uuid4, uuid5

from campaigns.ledger import rules
from campaigns.ledger.events import Status
from campaigns.ledger.state import ForceState, Lot, UnitState
from campaigns.ledger.values import Banner, Enlistment, Kit, Papers, Past, Terms
from common.errors import Refused
from rulesets.core.armory import UNIT_TYPE
from rulesets.core.army import Army, Item, Record, Unit, walk
from rulesets.core.building import arranged
from rulesets.core.career import Career
from rulesets.core.costs import share
from rulesets.core.ruleset import Ruleset
from rulesets.core.sheets import Role, Sheet
from rulesets.core.words import counted, listed
from rulesets.registry import ruleset_for


def career_of(game: str) -> Career:
    ruleset = ruleset_for(game)
    if ruleset.career is None:
        raise Refused(f"{ruleset.name} has no campaign rules.")
    return ruleset.career


def kit_of(item: Item) -> Kit:
    """A new lot."""
    return Kit(
        id=uuid4(),
        name=item.name,
        kind=item.kind,
        profile=item.profile.as_json(),
        costs=dict(item.costs),
        quantity=item.quantity,
        under=tuple(map(kit_of, item.items)),
        description=item.description,
        standard=item.standard,
        retired=item.retired,
        source=item.source,
    )


def _kits(ruleset: Ruleset, items: tuple[Item, ...]) -> tuple[Kit, ...]:
    # A game with an Armory arranges its own loadouts, so a magazine can leave its weapon.
    lines = (replace(item, items=()) for item in walk(items)) if ruleset.has_armory else items
    return tuple(map(kit_of, lines))


def enlistment_of(game: str, unit: Unit, past: Past | None = None) -> Enlistment:
    """A snapshot of a unit, under a new id."""
    papers = Papers(
        id=uuid4(),
        type=unit.type,
        name=unit.name,
        number=unit.number,
        profile=unit.profile.as_json(),
        price=dict(unit.price),
        officer=unit.officer,
        leader=career_of(game).is_officer(replace(unit, officer=False)),
        stats=dict(unit.stats),
        options=unit.options.as_json(),
        description=unit.description,
        notes=unit.notes,
        retired=unit.retired,
        source=unit.source,
    )
    return Enlistment(papers=papers, kit=_kits(ruleset_for(game), unit.items), past=past or Past())


def banner_of(army: Army) -> Banner:
    return Banner(
        name=army.name,
        colour=army.colour,
        notes=army.notes,
        officers=army.officers,
        house_values=army.house_values.as_json(),
        options=army.options.as_json(),
        kit=_kits(ruleset_for(army.game), army.items),
    )


def army_of(force: ForceState, terms: Terms, fielded: Collection[UUID] | None = None) -> Army:
    """Everyone who serves in a force, or only those fielded. Units keep their lasting ids."""
    ruleset, banner = ruleset_for(terms.game), force.banner
    units = (unit for unit in force.roster if fielded is None or unit.id in fielded)
    return Army(
        game=terms.game,
        name=banner.name,
        house_values=ruleset.house_values(banner.house_values),
        options=ruleset.army_options.model_validate(banner.options),
        unit_limit=None if fielded is None else terms.unit_limit,
        officers=banner.officers,
        units=tuple(unit_of(unit, terms) for unit in units),
        items=_items(ruleset, force.id, (Lot(kit, kit.quantity) for kit in banner.kit)),
        colour=banner.colour,
        notes=banner.notes,
        id=force.id,
    )


def unit_of(unit: UnitState, terms: Terms) -> Unit:
    ruleset, papers = ruleset_for(terms.game), unit.papers
    return Unit(
        type=papers.type,
        profile=ruleset.profile(UNIT_TYPE, papers.profile),
        number=unit.number,
        name=unit.name,
        price=papers.price,
        officer=unit.officer,
        stats=papers.stats,
        options=ruleset.unit_options.model_validate(papers.options),
        items=_items(ruleset, unit.id, unit.lots.values()),
        description=papers.description,
        notes=papers.notes,
        record=Record(
            level=unit.level,
            experience=unit.experience,
            morale=unit.morale,
            advances=tuple(unit.advances),
            injuries=tuple(unit.injuries),
            shaken=terms.shaken if rules.is_shaken(unit.morale, terms.house) else None,
        ),
        retired=papers.retired,
        source=papers.source,
        id=unit.id,
    )


def _items(ruleset: Ruleset, holder: UUID, lots: Iterable[Lot]) -> tuple[Item, ...]:
    return arranged(ruleset, (item_of(ruleset, holder, lot) for lot in lots))


def item_of(ruleset: Ruleset, holder: UUID, lot: Lot) -> Item:
    kit = lot.kit
    under = (item_of(ruleset, holder, Lot(part, part.quantity)) for part in kit.under)
    return Item(
        name=kit.name,
        kind=kit.kind,
        profile=ruleset.profile(kit.kind, kit.profile),
        costs=share(kit.costs, lot.quantity, kit.quantity),
        quantity=lot.quantity,
        items=tuple(under),
        description=kit.description,
        standard=kit.standard,
        retired=kit.retired,
        source=kit.source,
        id=uuid5(holder, str(kit.id)),
    )


def available(force: ForceState) -> list[UnitState]:
    return [unit for unit in force.roster if unit.status is Status.FIT]


def lineup_of(force: ForceState, terms: Terms, chosen: Collection[UUID] | None) -> list[UUID]:
    """Those chosen who can still fight. With no choice made, as many as the limits allow."""
    if chosen is None:
        return [unit.id for unit in fullest_army(force, terms).units]
    return [unit.id for unit in available(force) if unit.id in chosen]


def fullest_army(force: ForceState, terms: Terms) -> Army:
    """The first units that can fight, as many as the limits on units and officers allow."""
    fit, career = [unit.id for unit in available(force)], career_of(terms.game)
    while True:
        army = army_of(force, terms, fit[: terms.unit_limit])
        officers = [unit.id for unit in army.units if career.is_officer(unit)]
        if len(officers) <= career.officer_limit(army):
            return army
        fit.remove(officers[-1])


def too_many_officers(army: Army) -> str | None:
    career = career_of(army.game)
    officers = [unit.label for unit in army.units if career.is_officer(unit)]
    limit = career.officer_limit(army)
    if len(officers) <= limit:
        return None
    return (
        f"Among {counted(len(army.units), 'unit')} there is room for {counted(limit, 'officer')}, "
        f"not for {listed(officers)}."
    )


def consumables(sheet: Sheet, unit: UnitState) -> dict[str, int]:
    """How many of each item a unit could use up in a battle, by name."""
    names = {t.uses_up[0] for t in sheet.tracks if t.role is Role.AMMUNITION and t.uses_up}
    carried: dict[str, int] = {}
    for lot in unit.lots.values():
        if lot.kit.name in names and not lot.kit.standard:
            carried[lot.kit.name] = carried.get(lot.kit.name, 0) + lot.quantity
    return carried
