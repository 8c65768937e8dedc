from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from accounts.current import actor
from common.access import PERMITTED, SIGNED_IN, access
from common.errors import NotFound, Refused, TooManyRequests
from common.forms import errors_on
from common.http import asked_page, go_to
from rulesets.core.errors import GameError
from rulesets.core.roll_call import roll_call
from simulations.batches.results import BOTS_NOTE
from simulations.jobs.services import cancel_job, delete_job, status_of
from simulations.lab.forecasts.services import ask_for_forecast, forecast_of
from simulations.lab.forms import OpponentForm, PricingForm, StudyForm, WhatIfForm
from simulations.lab.opponents.services import keep_opponent, opponent_in, start_opponent
from simulations.lab.pricing.chart import charts_of
from simulations.lab.pricing.report import LIMITS
from simulations.lab.pricing.services import apply_prices, preview_prices, report_in, start_pricing
from simulations.lab.studies import own_studies, own_study
from simulations.lab.what_if.services import advice_in, apply_change, start_what_if
from simulations.models import Job
from simulations.polling import render_polled

_STUDIES_A_PAGE = 12


@access(SIGNED_IN)
def lab(request: HttpRequest) -> HttpResponse:
    def start(*, armory: str, **rest: Any) -> Job:
        return start_pricing(armory_id=UUID(armory), **rest)

    page = asked_page(request, own_studies(actor(request)), _STUDIES_A_PAGE)
    return _ask(request, "lab", PricingForm, start, page=page)


@access(SIGNED_IN)
def opponent(request: HttpRequest) -> HttpResponse:
    return _ask(request, "new_opponent", OpponentForm, start_opponent)


@access(SIGNED_IN)
def what_if(request: HttpRequest) -> HttpResponse:
    def start(*, army: str, **rest: Any) -> Job:
        return start_what_if(army=UUID(army), **rest)

    return _ask(request, "new_what_if", WhatIfForm, start)


@access(PERMITTED)
def study(request: HttpRequest, study_id: UUID) -> HttpResponse:
    job = own_study(actor(request), study_id)
    template, results = _RESULTS[job.kind]
    context = {"job": job, "status": status_of(job), "note": BOTS_NOTE} | results(job)
    page = f"simulations/lab/{template}.html"
    return render_polled(request, page, context, is_live=not job.is_finished)


@access(PERMITTED)
@require_POST
def cancel(request: HttpRequest, study_id: UUID) -> HttpResponse:
    cancel_job(actor=actor(request), job_id=own_study(actor(request), study_id).id)
    return go_to(request, "simulations:study", study_id)


@access(PERMITTED)
@require_POST
def delete(request: HttpRequest, study_id: UUID) -> HttpResponse:
    delete_job(actor=actor(request), job_id=own_study(actor(request), study_id).id)
    messages.success(request, "The study is deleted.")
    return go_to(request, "simulations:lab")


@access(PERMITTED)
def prices(request: HttpRequest, study_id: UUID) -> HttpResponse:
    if request.method == "POST":
        entries = request.POST.getlist("entries")
        armory = apply_prices(actor=actor(request), study_id=study_id, entries=entries)
        messages.success(request, f"{armory.name} has the new prices.")
        return go_to(request, "armory:armory", armory.id)
    preview = preview_prices(actor=actor(request), study_id=study_id)
    return render(request, "simulations/lab/prices.html", {"preview": preview, "id": study_id})


@access(PERMITTED)
@require_POST
def keep(request: HttpRequest, study_id: UUID) -> HttpResponse:
    army = keep_opponent(actor=actor(request), study_id=study_id)
    messages.success(request, f"{army.name} is now one of your armies.")
    return go_to(request, "armybuilder:army", army.id)


@access(PERMITTED)
@require_POST
def change(request: HttpRequest, study_id: UUID, number: int) -> HttpResponse:
    draft = apply_change(actor=actor(request), study_id=study_id, number=number)
    messages.success(request, "The change is made. Undo takes it back.")
    return go_to(request, "armybuilder:army", draft.army.id)


@access(PERMITTED)
def forecast(request: HttpRequest) -> HttpResponse:
    """A fragment of a campaign's battle page. One that has not been asked for posts itself."""
    try:
        battle = UUID(request.GET.get("battle", ""))
    except ValueError:
        raise NotFound("Name the battle to forecast.") from None
    service = ask_for_forecast if request.method == "POST" else forecast_of
    context: dict[str, Any] = {"battle": battle}
    try:
        context["forecast"] = service(actor=actor(request), battle=battle)
    except (GameError, Refused, TooManyRequests) as error:
        context["problem"] = str(error)
    return render(request, "simulations/lab/_forecast.html", context)


def _ask(
    request: HttpRequest,
    template: str,
    form_class: type[StudyForm],
    start: Callable[..., Job],
    **context: Any,
) -> HttpResponse:
    is_sent = request.method == "POST"
    form = form_class(actor(request), request.POST if is_sent else request.GET, is_sent=is_sent)
    if form.is_valid():
        with errors_on(form):
            job = start(actor=actor(request), **form.cleaned_data)
            return go_to(request, "simulations:study", job.id)
    return render(request, f"simulations/lab/{template}.html", context | {"form": form})


def _pricing_results(job: Job) -> dict[str, Any]:
    report = report_in(job)
    return {"report": report, "charts": charts_of(report), "note": LIMITS} if report else {}


def _opponent_results(job: Job) -> dict[str, Any]:
    found = opponent_in(job)
    return {"opponent": found, "roll": roll_call(found.army)} if found else {}


_RESULTS: dict[str, tuple[str, Callable[[Job], dict[str, Any]]]] = {
    "pricing": ("pricing", _pricing_results),
    "opponent": ("opponent", _opponent_results),
    "what-if": ("what_if", lambda job: {"advice": advice_in(job)}),
}
