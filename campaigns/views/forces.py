"""A force's pages: entering, the roster, the market and an organiser's rulings."""

from decimal import Decimal
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from accounts.current import actor
from armybuilder.files import LARGEST_FILE, open_file
from armybuilder.selectors import open_army
from campaigns import selectors
from campaigns.armies import army_of, unit_of
from campaigns.fielding import reference_to
from campaigns.forms.forces import LotForm, PurchaseForm, RecruitForm, RulingForm
from campaigns.forms.setup import EntryForm, VeteransForm
from campaigns.ledger import rules
from campaigns.ledger.state import Lots, State
from campaigns.market import Market
from campaigns.selectors import Visit
from campaigns.services import corrections, forces, rulings, trade
from campaigns.views.frame import (
    acting,
    asked_id,
    button,
    editing,
    form_page,
    page,
    posted,
    reading,
    url,
    valid,
)
from common.errors import Refused
from common.files import read_upload
from rulesets.core.army import Army, Item
from rulesets.core.building import entry_of
from rulesets.core.costs import written

_LATEST_PAYMENTS = 30


@editing
def enter(request: HttpRequest, seen: Visit) -> HttpResponse:
    def copy(given: dict[str, Any]) -> str:
        reference, upload = given.pop("army"), given.pop("file")
        if not reference and not upload:
            raise Refused("Choose an army, or a file.")
        army = (
            open_file(read_upload(upload, limit=LARGEST_FILE))
            if upload
            else open_army(actor=user, reference=reference)
        )
        force = forces.enter_army(actor=user, campaign=seen.campaign, army=army, **given)
        return url(seen, "force", force.id)

    seen.require(not seen.campaign.finished)
    user, initial = actor(request), {"member": asked_id(request, "member")}
    return form_page(
        request,
        seen,
        EntryForm(posted(request), request.FILES or None, user, seen, initial=initial),
        copy,
        back=url(seen, "campaign"),
        template="enter",
        veterans=selectors.veterans(user, seen.campaign.game),
    )


@editing
def enter_veterans(request: HttpRequest, seen: Visit, force_id: UUID) -> HttpResponse:
    def bring(given: dict[str, Any]) -> str:
        force = forces.enter_veterans(actor=user, campaign=seen.campaign, veterans=old, **given)
        return url(seen, "force", force.id)

    user = actor(request)
    old = selectors.veteran(user, seen.campaign.game, force_id)
    state = selectors.visit(user, old.campaign_id).state(force_id)
    army = army_of(state.force(force_id), state.terms)
    costs = {unit.id: f"({written(unit.costs)})" if unit.costs else "" for unit in army.units}
    return form_page(
        request,
        seen,
        VeteransForm(posted(request), seen, state.force(force_id), costs),
        bring,
        back=url(seen, "enter"),
        title=f"Veterans of {old.name}",
        intro="They keep their levels, advances, injuries and equipment, and must fit the budget.",
        submit="Enter them",
    )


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


def _market(seen: Visit, force_id: UUID) -> tuple[State, Market]:
    state = seen.state(force_id)
    return state, Market(seen.campaign, state.terms, state.force(force_id))


@editing
def recruit(request: HttpRequest, seen: Visit, force_id: UUID) -> HttpResponse:
    def enlist(given: dict[str, Any]) -> None:
        messages.success(request, trade.recruit(actor=actor(request), force=row, **given).summary)

    row = seen.force(force_id)
    seen.require(seen.commands(row))
    state, market = _market(seen, force_id)
    return form_page(
        request,
        seen,
        RecruitForm(posted(request), market, state),
        enlist,
        back=url(seen, "force", force_id),
        title=f"Recruit for {row.name}",
        intro=state.terms.currency and f"The treasury holds {state.money(row.treasury)}.",
        submit="Recruit",
        in_a_row=True,
    )


@editing
def buy(request: HttpRequest, seen: Visit, force_id: UUID) -> HttpResponse:
    def purchase() -> str:
        given = valid(PurchaseForm(request.POST))
        return trade.buy(actor=actor(request), force=row, **given).summary

    row = seen.force(force_id)
    seen.require(seen.commands(row))
    if request.method == "POST":
        return button(request, purchase, then=request.get_full_path())
    state, market = _market(seen, force_id)
    ours, wanted = state.force(force_id), asked_id(request, "unit")
    unit = ours.units.get(wanted) if wanted else None
    army, bearer = army_of(ours, state.terms), unit_of(unit, state.terms) if unit else None
    wares = [
        _ware(market, item, army, row.treasury)
        for item in market.equipment.values()
        if market.suits(item, bearer)
    ]
    return page(request, seen, "buy", force=row, ours=ours, unit=unit, bearer=bearer, wares=wares)


def _ware(market: Market, item: Item, army: Army, treasury: Decimal) -> dict[str, object]:
    price = market.price(item)
    return {
        "item": item,
        "kind": market.ruleset.kind(item.kind).plural,
        "price": price,
        "affordable": price <= max(treasury, Decimal(0)),
        "sheet": market.ruleset.entry_sheet(entry_of(item), army.house_values),
    }


@acting
def sell_or_move(request: HttpRequest, seen: Visit, force_id: UUID) -> HttpResponse:
    def deal() -> str:
        if "sell" in request.POST:
            return trade.sell(actor=actor(request), force=row, **given).summary
        return trade.move(actor=actor(request), force=row, to=to, **given).summary

    row, given = seen.force(force_id), valid(LotForm(request.POST))
    to, unit = given.pop("to"), given["unit"]
    return button(
        request, deal, then=url(seen, "unit", unit) if unit else url(seen, "force", row.id)
    )


@editing
def adjust(request: HttpRequest, seen: Visit, force_id: UUID) -> HttpResponse:
    def rule(given: dict[str, Any]) -> None:
        done = rulings.adjust(actor=actor(request), force=row, unit=unit_id, **given)
        messages.success(request, done.summary)

    seen.require(seen.runs)
    row, (state, market) = seen.force(force_id), _market(seen, force_id)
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
