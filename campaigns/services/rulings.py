"""What an organiser grants or adjusts, always with a reason."""

from typing import Any
from uuid import UUID

from accounts.models import User
from campaigns.armies import unit_of
from campaigns.ledger.events import Adjusted, TerritoryGiven
from campaigns.ledger.page import Page
from campaigns.market import Market
from campaigns.models import Campaign, Force
from campaigns.services.careers import injury_for
from campaigns.services.desk import organise, require_active, require_reason, service
from campaigns.services.trade import purchase
from common.errors import Refused
from rulesets.core.army import Mark
from rulesets.core.words import look_up

_OF_A_UNIT = {"experience", "points", "morale", "status", "officer", "injury", "healed"}


@service
def adjust(
    *,
    actor: User,
    force: Force,
    reason: str,
    unit: UUID | None = None,
    gift: str = "",
    injury: Mark | None = None,
    **changes: Any,
) -> Page:
    """`changes` are fields of `Adjusted`. A gift goes to the unit, or with no unit to the stash."""
    desk = organise(actor, force.campaign)
    require_reason(reason)
    state = desk.state(force.id)
    ours = state.force(force.id)
    if gift:
        changes["gift"] = purchase(Market(desk.campaign, state.terms, ours).item(gift), 1)
    if injury and unit:
        injury = injury_for(injury, unit_of(ours.ever(unit), state.terms), state.terms)
    event = Adjusted(force=force.id, reason=reason, unit=unit, injury=injury, **changes)
    changed = event.model_dump(exclude_defaults=True).keys() - {"force", "reason", "unit"}
    if not changed:
        raise Refused("Say what is to change.")
    if unit is None and changed & _OF_A_UNIT:
        raise Refused("Choose the unit that this is about.", field="unit")
    if event.money and not state.terms.currency:
        raise Refused("This campaign has no money.", field="money")
    return desk.record(state, event)


@service
def give_territory(
    *, actor: User, campaign: Campaign, territory: str, holder: UUID | None, reason: str
) -> Page:
    desk = organise(actor, campaign)
    require_reason(reason)
    state = desk.state()
    if holder:
        require_active(state.force(holder))
    name = look_up(territory, {t.name: t.name for t in state.territories}, "territory")
    return desk.record(state, TerritoryGiven(territory=name, holder=holder, reason=reason))
