from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.current import viewer
from armory import catalogue, selectors
from armory.forms import SearchForm
from common.access import PUBLIC, access
from common.http import is_htmx
from rulesets.core.profiles import described
from rulesets.registry import ruleset_for


@access(PUBLIC)
def armories(request: HttpRequest) -> HttpResponse:
    rows = [(row, ruleset_for(row.game)) for row in selectors.listed_armories(viewer(request))]
    return render(request, "armory/armories.html", {"armories": rows})


@access(PUBLIC)
def built_in(request: HttpRequest, game: str) -> HttpResponse:
    return redirect("armory:armory", selectors.built_in_armory(selectors.game_called(game).key).id)


@access(PUBLIC)
def armory(request: HttpRequest, armory_id: UUID) -> HttpResponse:
    row = selectors.readable_armory(viewer(request), armory_id)
    loaded, ruleset = selectors.load_armory(row), ruleset_for(row.game)
    form = SearchForm(ruleset, request.GET)
    context = {
        "armory": row,
        "ruleset": ruleset,
        "form": form,
        "shelves": catalogue.shelved(ruleset, catalogue.search(loaded, **form.filters())),
        "house_values": described(loaded.house_values),
    }
    template = "armory/_shelves.html" if is_htmx(request) else "armory/armory.html"
    return render(request, template, context)


@access(PUBLIC)
def entry(request: HttpRequest, armory_id: UUID, entry_id: UUID) -> HttpResponse:
    row = selectors.readable_armory(viewer(request), armory_id)
    loaded, ruleset = selectors.load_armory(row), ruleset_for(row.game)
    shown = selectors.entry_in(loaded, entry_id)
    context = {
        "armory": row,
        "ruleset": ruleset,
        "entry": shown,
        "kind": ruleset.kind(shown.kind),
        "sheet": catalogue.listing(loaded, shown).sheet,
        "companions": catalogue.companions(loaded, shown),
        "others": [one for one in catalogue.search(loaded, kind=shown.kind) if one.entry != shown],
    }
    return render(request, "armory/entry.html", context)
