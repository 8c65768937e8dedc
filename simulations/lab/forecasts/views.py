from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.current import actor
from common.access import PERMITTED, access
from common.errors import NotFound, Refused, TooManyRequests
from rulesets.core.errors import GameError
from simulations.lab.forecasts.services import ask_for_forecast, forecast_of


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
