"""The page that a player holds. It is drawn whole, so that it needs the network only to save."""

import json
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.current import actor
from common.access import PERMITTED, access
from common.http import is_reachable_by_others
from rulesets.core.roll_call import RollCall
from rulesets.core.sheets import Rule, Table, Track
from tracker.models import Seat
from tracker.sitting import Sitting, sit
from tracker.state import MOST_TAPS_AT_ONCE, state_of

_TICK_BOX = ("No", "Yes")


@dataclass(frozen=True)
class _Panel:
    seat: Seat
    sheets: RollCall
    own: bool
    editable: bool
    tracks: list[Track]
    report_url: str


@access(PERMITTED)
@require_safe
@never_cache
def play(request: HttpRequest, game_id: UUID) -> HttpResponse:
    sitting = sit(actor(request), game_id)
    panels = [
        _Panel(
            seat,
            sitting.sheets(seat),
            sitting.owns(seat),
            sitting.keeps_score_for(seat),
            list(sitting.tracks(seat.id)),
            report_url(sitting, seat),
        )
        for seat in sorted(sitting.seats, key=lambda seat: not sitting.owns(seat))
    ]
    own = panels[0]
    has_empty_seat = any(seat.force_id and not seat.player for seat in sitting.seats)
    reference = sitting.ruleset.reference(own.sheets.army)
    context = {
        "game": sitting.game,
        "ruleset": sitting.ruleset,
        "panels": panels,
        "own": own,
        "winner": next((seat for seat in sitting.seats if seat.id == own.seat.winner), None),
        "awaited": len(panels) == 1 or has_empty_seat,
        "reference_tables": [part for part in reference if isinstance(part, Table)],
        "reference_rules": [part for part in reference if isinstance(part, Rule)],
        "enemies": not all(panel.own for panel in panels),
        "reachable": is_reachable_by_others(request),
        "tick_box": _TICK_BOX,
        "setup": json.dumps(_setup(sitting), default=vars),
    }
    return render(request, "tracker/play.html", context)


def report_url(sitting: Sitting, seat: Seat) -> str:
    """The seat's after-battle form, while there is one to fill in."""
    battle = sitting.game.battle
    if battle is None or not battle.is_open or seat.force_id is None or not sitting.owns(seat):
        return ""
    return reverse("campaigns:report", args=[battle.campaign_id, battle.id, seat.force_id])


def _setup(sitting: Sitting) -> dict[str, Any]:
    return {
        "api": reverse("tracker-api:game", args=[sitting.game.id]),
        "turnWord": sitting.ruleset.turn_word.capitalize(),
        "lastTurn": sitting.last_turn,
        "mostTapsAtOnce": MOST_TAPS_AT_ONCE,
        "holders": {
            str(holder): {
                "label": sitting.label(holder),
                "tracks": {track.key: track for track in sitting.tracks(holder)},
            }
            for holder in sitting.holders
        },
        "state": state_of(sitting),
    }
