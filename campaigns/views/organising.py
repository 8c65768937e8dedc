"""The organiser's pages: settings, the map, rounds and the end."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from accounts.current import actor
from campaigns.drawing import territory_map
from campaigns.forms.setup import DetailsForm, MapForm, TermsForm, TerritoryForm
from campaigns.ledger.territory import write_map
from campaigns.selectors import Visit
from campaigns.services import archives, battles, campaigns, rulings
from campaigns.views.frame import acting, button, editing, form_page, url
from common.files import download
from common.forms import posted
from common.http import go_to


def _as(request: HttpRequest, seen: Visit) -> dict[str, Any]:
    return {"actor": actor(request), "campaign": seen.campaign}


@editing
def settings(request: HttpRequest, seen: Visit) -> HttpResponse:
    def describe(given: dict[str, Any]) -> None:
        campaigns.describe_campaign(**_as(request, seen), **given)
        messages.success(request, "Saved.")

    seen.require(seen.organises)
    shown = {"name": seen.campaign.name, "description": seen.campaign.description}
    return form_page(
        request,
        seen,
        DetailsForm(posted(request), initial=shown),
        describe,
        back=url(seen, "settings"),
        template="settings",
        tab="settings",
        ending=seen.timeline().filter(happening__kind="finish", happening__void=False).first(),
    )


@editing
def terms(request: HttpRequest, seen: Visit) -> HttpResponse:
    def change(given: dict[str, Any]) -> None:
        campaigns.change_terms(**_as(request, seen), **given)

    seen.require(seen.runs)
    return form_page(
        request,
        seen,
        TermsForm(posted(request), seen.terms),
        change,
        back=url(seen, "rules"),
        template="terms",
        set_by=seen.timeline().filter(happening__kind="terms").first(),
    )


@editing
def draw_map(request: HttpRequest, seen: Visit) -> HttpResponse:
    def draw(given: dict[str, Any]) -> str:
        campaigns.draw_map(**_as(request, seen), **given)
        return url(seen, "map")

    seen.require(seen.runs)
    form = MapForm(posted(request), initial={"map": write_map(seen.state().territories)})
    drawn, back = territory_map(seen.campaign), url(seen, "campaign")
    return form_page(request, seen, form, draw, back=back, template="map", map=drawn)


@editing
def give_territory(request: HttpRequest, seen: Visit) -> HttpResponse:
    def give(given: dict[str, Any]) -> None:
        messages.success(request, rulings.give_territory(**_as(request, seen), **given).summary)

    seen.require(seen.runs)
    form, back = TerritoryForm(posted(request), seen), url(seen, "campaign")
    return form_page(
        request, seen, form, give, back=back, title="Give a territory", submit="Give it"
    )


@acting
def draw_round(request: HttpRequest, seen: Visit) -> HttpResponse:
    def draw() -> str:
        drawn = battles.draw_round(**_as(request, seen), again="again" in request.POST)
        return f"Round {drawn[0].round} is drawn."

    return button(request, draw, then=url(seen, "campaign"))


@acting
def finish(request: HttpRequest, seen: Visit) -> HttpResponse:
    def end() -> str:
        return f"{campaigns.finish_campaign(**_as(request, seen)).name} has finished."

    return button(request, end, then=url(seen, "campaign"))


@acting
def delete(request: HttpRequest, seen: Visit) -> HttpResponse:
    campaigns.delete_campaign(**_as(request, seen))
    messages.success(request, f"{seen.campaign.name} is deleted.")
    return go_to(request, "campaigns:list")


@editing
def export(request: HttpRequest, seen: Visit) -> HttpResponse:
    return archive_download(request, seen)


def archive_download(request: HttpRequest, seen: Visit) -> HttpResponse:
    content, name = archives.export_campaign(**_as(request, seen)), seen.campaign.name
    return download(content, name=name, extension="campaign.json", content_type="application/json")
