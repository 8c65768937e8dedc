"""The after-battle form, and its live preview."""

from dataclasses import dataclass
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.current import actor
from campaigns import reporting
from campaigns.armies import available
from campaigns.forms.battles import ResultForm
from campaigns.forms.reports import SideForm, enemy_labels
from campaigns.ledger.rules import injury_table
from campaigns.ledger.values import Report
from campaigns.models import Battle
from campaigns.selectors import Visit
from campaigns.services import reports
from campaigns.views.battles import battlefield, how_it_stands
from campaigns.views.frame import acting, editing, page, url
from common.forms import errors_on, posted
from common.http import go_to


@dataclass(frozen=True)
class _Forms:
    battle: Battle
    result: ResultForm
    side: SideForm
    confirming: bool

    def report(self) -> Report | None:
        if not all([self.result.is_valid(), self.side.is_valid()]):
            return None
        return Report(winners=self.result.cleaned_data["winners"], units=self.side.reports())


def _forms(request: HttpRequest, seen: Visit, battle_id: UUID, force_id: UUID) -> _Forms:
    battle, state, forces = battlefield(seen, battle_id)
    side, ours = battle.side_of(force_id), state.force(force_id)
    seen.require(seen.commands(side.force))
    opening, filed = reporting.opening_report(battle, side, state), reporting.filed(battle)
    # Until an enemy has reported, any of its units may have been on the table.
    on_the_table = reporting.claimed(opening.units)
    for force in forces:
        theirs = [u.unit for u in filed[force.id].units] if force.id in filed else None
        on_the_table.update([unit.id for unit in available(force)] if theirs is None else theirs)
    fallen = {unit.unit for report in filed.values() for unit in report.units if unit.taken_out}
    enemies = enemy_labels([force for force in forces if force is not ours], on_the_table, fallen)
    return _Forms(
        battle,
        ResultForm(posted(request), forces, opening.winners if opening.gives_result else None),
        SideForm(posted(request), ours, state.terms, opening.units, enemies, available(ours)),
        confirming=bool(filed.keys() - {force_id}),
    )


@editing
def report(request: HttpRequest, seen: Visit, battle_id: UUID, force_id: UUID) -> HttpResponse:
    back = url(seen, "battle", battle_id)
    if not seen.battle(battle_id).is_open:
        messages.info(request, "This battle has already been recorded.")
        return go_to(request, back)
    forms = _forms(request, seen, battle_id, force_id)
    if given := forms.report():
        with errors_on(forms.result):
            battle = reports.file_report(
                actor=actor(request), battle=forms.battle, force=force_id, report=given
            )
            messages.success(request, how_it_stands(battle))
            return go_to(request, back)
    table = injury_table(seen.terms.house)
    return page(request, seen, "report", **vars(forms), back=back, injury_table=table)


@acting
def preview(request: HttpRequest, seen: Visit, battle_id: UUID, force_id: UUID) -> HttpResponse:
    forms, shown = _forms(request, seen, battle_id, force_id), None
    if given := forms.report():
        with errors_on(forms.result):
            shown = reports.preview_report(
                actor=actor(request), battle=forms.battle, force=force_id, report=given
            )
    return render(request, "campaigns/_report_preview.html", {"preview": shown, **vars(forms)})
