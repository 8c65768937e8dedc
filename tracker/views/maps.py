"""The referee's map, as a fragment of the page."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from accounts.current import actor
from common.access import PERMITTED, access
from common.forms import cleaned
from rulesets.core.at_table import Piece
from tracker.forms import OrderForm
from tracker.maps import Marker, map_of, referee_of
from tracker.services.stealth import Order, give_order
from tracker.sitting import Sitting, sit

_GRID = 6
_MARKERS_ACROSS = 18


@access(PERMITTED)
def table_map(request: HttpRequest, game_id: UUID) -> HttpResponse:
    sitting, wanted = sit(actor(request), game_id), request.GET.get("unit")
    if request.method == "POST":
        order = _order(request, sitting)
        deploying = sitting.place(order.unit) is None
        sitting, text = give_order(actor=sitting.player, game=game_id, order=order)
        if not deploying:
            wanted = str(order.unit)
            messages.info(request, text)
    response = _draw(request, sitting, wanted)
    if request.method != "POST":
        add_never_cache_headers(response)
    return response


def _order(request: HttpRequest, sitting: Sitting) -> Order:
    given = cleaned(OrderForm(request.POST))
    declared = {holder: request.POST.get(f"cover-{holder}") for holder in sitting.holders}
    cover = {spotter: kind for spotter, kind in declared.items() if kind}
    return Order(**given, cover=cover)


def _in_hand(
    units: list[tuple[Piece, Marker | None]], wanted: str | None
) -> tuple[Piece | None, Marker | None]:
    """The unit asked for, or the next that must roll or be placed, or else the first."""
    asked = [(piece, marker) for piece, marker in units if str(piece.id) == wanted]
    to_roll = [(piece, marker) for piece, marker in units if marker and marker.check]
    to_place = [(piece, marker) for piece, marker in units if marker is None]
    return (asked or to_roll or to_place or units)[0] if units else (None, None)


def _draw(request: HttpRequest, sitting: Sitting, wanted: str | None) -> HttpResponse:
    seen = map_of(sitting)
    markers = {marker.piece.id: marker for marker in seen.markers}
    playing = (seat for seat in sitting.own_seats if not seat.finished)
    units = [(p, markers.get(p.id)) for seat in playing for p in sitting.side(seat).standing]
    in_hand, marker = _in_hand(units, wanted)
    check, ground = marker and marker.check, seen.ground
    context = {
        "game": sitting.game,
        "map": seen,
        "units": units,
        "in_hand": in_hand,
        "marker": marker,
        "spotters": [(s, check.cover.get(s.id)) for s in check.spotters] if check else [],
        "die": referee_of(sitting).die,
        "turn_word": sitting.ruleset.turn_word,
        "columns": range(_GRID, int(ground.width), _GRID),
        "rows": range(_GRID, int(ground.depth), _GRID),
        "far_zone": ground.depth - ground.deployment_zone,
        "scale": ground.width / _MARKERS_ACROSS / 2,
    }
    return render(request, "tracker/_map.html", context)
