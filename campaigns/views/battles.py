"""A battle's pages, from the challenge to the settlement."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from accounts.current import actor
from campaigns import reporting
from campaigns.briefing import briefings
from campaigns.drawing import territory_map
from campaigns.forms.battles import (
    ChallengeForm,
    DisputeForm,
    LineupForm,
    SettlementForm,
    StakeForm,
)
from campaigns.ledger.state import ForceState, State
from campaigns.models import Battle, Stage
from campaigns.selectors import Visit
from campaigns.services import battles, reports
from campaigns.views.frame import acting, button, editing, form_page, page, reading, url
from common.forms import posted
from common.http import go_to


def battlefield(seen: Visit, battle_id: UUID) -> tuple[Battle, State, list[ForceState]]:
    battle, state = seen.battlefield(battle_id)
    return battle, state, [state.force(side.force_id) for side in battle.sides.all()]


def how_it_stands(battle: Battle) -> str:
    return {
        Stage.RECORDED: "The battle is recorded.",
        Stage.DISPUTED: "The reports do not agree, so the result is in dispute.",
    }.get(Stage(battle.stage), "Sent. It applies once the other side confirms it.")


@reading
def battle(request: HttpRequest, seen: Visit, battle_id: UUID) -> HttpResponse:
    row, state, _ = battlefield(seen, battle_id)
    sides = briefings(seen, row, state)
    return page(
        request,
        seen,
        "battle",
        battle=row,
        sides=sides,
        involved=row.is_open and any(side.contingent.commanded for side in sides),
        sides_reported=sum(side.report is not None for side in sides),
        voidable=row.stage == Stage.RECORDED,
    )


@editing
def challenge(request: HttpRequest, seen: Visit) -> HttpResponse:
    def arrange(given: dict[str, Any]) -> str:
        battle = battles.arrange_battle(
            actor=actor(request),
            campaign=seen.campaign,
            forces=form.forces,
            territory=given["territory"],
        )
        return url(seen, "battle", battle.id)

    seen.require(not seen.campaign.finished)
    own = seen.forces().filter(member=seen.member, withdrawn=False).first()
    initial = {"territory": request.GET.get("territory")}
    form = ChallengeForm(posted(request), seen.state(), own.id if own else None, initial=initial)
    drawn, back = territory_map(seen.campaign), url(seen, "campaign")
    return form_page(request, seen, form, arrange, back=back, template="challenge", map=drawn)


@editing
def stake(request: HttpRequest, seen: Visit, battle_id: UUID) -> HttpResponse:
    def set_stake(given: dict[str, Any]) -> None:
        battles.set_stake(actor=actor(request), battle=row, **given)

    row, _, forces = battlefield(seen, battle_id)
    seen.require(any(seen.commands(side.force) for side in row.sides.all()))
    return form_page(
        request,
        seen,
        StakeForm(posted(request), seen.state(), forces, row.territory),
        set_stake,
        back=url(seen, "battle", battle_id),
        title="Who attacks, and for what",
        intro="An attacker who wins takes the territory. It must be next to one that they hold.",
        submit="Save",
    )


@editing
def lineup(request: HttpRequest, seen: Visit, battle_id: UUID, force_id: UUID) -> HttpResponse:
    def choose(given: dict[str, Any]) -> None:
        battles.choose_units(actor=actor(request), battle=row, force=force_id, **given)

    row, state, _ = battlefield(seen, battle_id)
    side, limit = row.side_of(force_id), state.terms.unit_limit
    seen.require(seen.commands(side.force))
    return form_page(
        request,
        seen,
        LineupForm(posted(request), state.force(force_id), reporting.fielded(side, state)),
        choose,
        back=url(seen, "battle", battle_id),
        title=f"Who fights for {side.force.name}",
        intro=f"{f'Field up to {limit}. ' if limit else ''}Those left behind regain morale.",
        submit="Field these",
    )


@acting
def confirm(request: HttpRequest, seen: Visit, battle_id: UUID, force_id: UUID) -> HttpResponse:
    def agree() -> str:
        return how_it_stands(
            reports.confirm_result(actor=actor(request), battle=row, force=force_id)
        )

    row = seen.battle(battle_id)
    return button(request, agree, then=url(seen, "battle", battle_id))


@editing
def dispute(request: HttpRequest, seen: Visit, battle_id: UUID, force_id: UUID) -> HttpResponse:
    def object_to(given: dict[str, Any]) -> None:
        reports.dispute_result(actor=actor(request), battle=row, force=force_id, **given)

    row = seen.battle(battle_id)
    seen.require(seen.commands(row.side_of(force_id).force))
    return form_page(
        request,
        seen,
        DisputeForm(posted(request)),
        object_to,
        back=url(seen, "battle", battle_id),
        title="Dispute the result",
        intro="Nothing applies until the reports agree, or an organiser settles it.",
        submit="Dispute it",
    )


@editing
def settle(request: HttpRequest, seen: Visit, battle_id: UUID) -> HttpResponse:
    def decide(given: dict[str, Any]) -> None:
        settled = reports.settle_battle(actor=actor(request), battle=row, **given)
        messages.success(request, how_it_stands(settled))

    seen.require(seen.runs)
    row, _, forces = battlefield(seen, battle_id)
    said = {report.winners for report in reporting.filed(row).values()}
    return form_page(
        request,
        seen,
        SettlementForm(posted(request), forces, said.pop() if len(said) == 1 else None),
        decide,
        back=url(seen, "battle", battle_id),
        title="Settle the result",
        intro=(
            "Each side's own report is used. A side that has sent none is taken to have fielded "
            "its chosen units and lost those that the enemy claims. Muster rolls their dice."
        ),
        submit="Record the battle",
    )


@acting
def call_off(request: HttpRequest, seen: Visit, battle_id: UUID) -> HttpResponse:
    battles.call_off(actor=actor(request), battle=seen.battle(battle_id))
    messages.success(request, "The battle is called off.")
    return go_to(request, url(seen, "campaign"))
