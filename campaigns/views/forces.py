"""A force's roster, an organiser's rulings on it, and its dropping out."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from accounts.current import actor
from campaigns import selectors
from campaigns.armies import army_of, unit_of
from campaigns.fielding import reference_to
from campaigns.forms.forces import RulingForm
from campaigns.ledger import rules
from campaigns.ledger.state import Lots, State
from campaigns.selectors import Visit
from campaigns.services import corrections, forces, rulings
from campaigns.views.frame import acting, asked_id, button, editing, form_page, page, reading, url
from campaigns.views.trading import open_market
from common.forms import posted

_LATEST_PAYMENTS = 30


def lots_shown(lots: Lots, state: State) -> list[dict[str, object]]:
    terms = state.terms
    return [
        {"lot": lot, "sells_for": rules.sale_price(lot.kit.paid(terms.currency, 1), terms.house)}
        for lot in lots.values()
    ]


@reading
def force(request: HttpRequest, seen: Visit, force_id: UUID) -> HttpResponse:
    row, state = seen.force(force_id), seen.state(force_id)
    ours, house = state.force(force_id), state.terms.house
    army = army_of(ours, state.terms)
    roster = [
        {"state": unit, "unit": fighter, "next_level": rules.next_level_at(unit.level, house)}
        for unit, fighter in zip(ours.roster, army.units, strict=True)
    ]
    commands = seen.commands(row)
    return page(
        request,
        seen,
        "force",
        force=row,
        ours=ours,
        army=army,
        roster=roster,
        room=rules.most_units(ours.began_with, house),
        lots=lots_shown(ours.stash, state),
        territories=[name for name, holder in state.holders.items() if holder == force_id],
        payments=selectors.statement(row)[:_LATEST_PAYMENTS],
        commands=commands,
        last_step=seen.member and commands and corrections.last_step(seen.member, force_id),
        reference=reference_to(force_id),
    )


@editing
def adjust(request: HttpRequest, seen: Visit, force_id: UUID) -> HttpResponse:
    def rule(given: dict[str, Any]) -> None:
        done = rulings.adjust(actor=actor(request), force=row, unit=unit_id, **given)
        messages.success(request, done.summary)

    seen.require(seen.runs)
    row = seen.force(force_id)
    state, market = open_market(seen, force_id)
    ours, wanted = state.force(force_id), asked_id(request, "unit")
    unit = ours.find(wanted) if wanted else None
    unit_id, injuries = unit.id if unit else None, None
    if unit and not seen.career.free_form:
        injuries = [mark.name for mark in seen.career.injuries(unit_of(unit, state.terms))]
    return form_page(
        request,
        seen,
        RulingForm(posted(request), state, ours, market, unit, injuries),
        rule,
        back=url(seen, "unit", unit.id) if unit else url(seen, "force", force_id),
        title=f"A ruling for {unit.label if unit else row.name}",
        intro="Fill in only what should change. A ruling goes on the timeline, and can be voided.",
        submit="Make the ruling",
        in_a_row=True,
    )


@acting
def drop_out(request: HttpRequest, seen: Visit, force_id: UUID) -> HttpResponse:
    def leave() -> str:
        return forces.drop_out(actor=actor(request), force=row).summary

    row = seen.force(force_id)
    return button(request, leave, then=url(seen, "force", force_id))
