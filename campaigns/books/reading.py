"""Reading the ledger, and reading the state back from its rows without folding."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import TextField
from django.db.models.functions import Cast

from campaigns import models
from campaigns.books.rows import FORCE_FIELDS, UNIT_FIELDS
from campaigns.ledger.events import EVENT, Corrected, Event, Status
from campaigns.ledger.state import ForceState, Lot, State, UnitState
from campaigns.ledger.territory import Territory
from campaigns.ledger.values import Banner, Kit, Papers, Terms
from rulesets.core.army import Mark


def read_ledger(campaign: models.Campaign) -> list[Event]:
    texts = campaign.entries.values_list(Cast("event", TextField()), flat=True)
    return [EVENT.validate_json(text) for text in texts]


def event_in_force(entry: models.Entry) -> Event:
    """An entry's event as last amended."""
    if number := entry.happening.corrected_by:
        later = models.Entry.objects.get(campaign=entry.campaign_id, number=number)
        if replacement := Corrected.model_validate(later.event).replacement:
            return replacement
    return EVENT.validate_python(entry.event)


def terms_of(campaign: models.Campaign) -> Terms:
    return Terms.model_validate(campaign.terms)


def read_state(campaign: models.Campaign, forces: Collection[UUID] | None = None) -> State:
    """The state as it stands. If `forces` are named, the others come without their units."""
    territories = list(models.Territory.objects.filter(campaign=campaign))
    rows = models.Force.objects.filter(campaign=campaign).order_by("position")
    state = State(
        terms=terms_of(campaign),
        round=campaign.round,
        battles=campaign.battle_count,
        finished=campaign.finished,
        forces={row.id: _force(row) for row in rows},
        territories=tuple(Territory(name=t.name, column=t.column, row=t.row) for t in territories),
        holders={t.name: t.holder_id for t in territories if t.holder_id},
    )
    if wanted := [key for key in state.forces if forces is None or key in forces]:
        _read_units(state, wanted)
    return state


def _force(row: models.Force) -> ForceState:
    return ForceState(
        **{name: getattr(row, name) for name in FORCE_FIELDS},
        banner=Banner.model_validate(row.banner),
        against={UUID(enemy): (wins, draws) for enemy, (wins, draws) in row.against.items()},
    )


def _read_units(state: State, forces: list[UUID]) -> None:
    units: dict[UUID, UnitState] = {}
    for row in models.Unit.objects.filter(force__in=forces):
        fields = {name: getattr(row, name) for name in UNIT_FIELDS}
        units[row.id] = UnitState(papers=Papers.model_validate(row.papers), **fields)
        state.forces[row.force_id].place(units[row.id], Status(row.status))
    marks = models.Mark.objects.filter(unit__force__in=forces)
    for unit, is_injury, name, effect, changes in marks.values_list(
        "unit", "is_injury", "name", "effect", "changes"
    ):
        mark = Mark(name, effect, tuple(map(tuple, changes)))
        (units[unit].injuries if is_injury else units[unit].advances).append(mark)
    holdings = models.Holding.objects.filter(force__in=forces)
    for force, holder, stored, quantity in holdings.values_list(
        "force", "holder", "kit", "quantity"
    ):
        kit = Kit.model_validate(stored)
        lots = state.forces[force].stash if holder == force else units[holder].lots
        lots[kit.id] = Lot(kit, quantity)
