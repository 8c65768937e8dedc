"""What a player's phone is told about a game. Nothing here depends on another player's secrets."""

from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet, Sum

from accounts.models import User
from common.errors import NotFound
from tracker.models import Game, Kind, Seat, Tap
from tracker.sitting import NO_SUCH_GAME, Sitting, installed_games

LOG_LENGTH = 60
MOST_TAPS_AT_ONCE = 100
_UNDOABLE = (Kind.ADD, Kind.SET, Kind.TAKE_OUT, Kind.TURN, Kind.RULING)


def own_games(actor: User) -> QuerySet[Game]:
    """Those `in_play` first: the player has not ended them, and no result is recorded."""
    seats = Seat.objects.filter(player=actor)
    playing = seats.filter(game=OuterRef("pk"), finished=False, game__battle__entry=None)
    games = installed_games().filter(id__in=seats.values("game"))
    return games.annotate(in_play=Exists(playing)).order_by("-in_play", "-created_at", "id")


def revision_for(actor: User, game_id: UUID) -> int:
    """One small query, which is all that a poll costs while nothing happens."""
    seats = Seat.objects.filter(game=game_id, player=actor)
    revision: int | None = seats.aggregate(total=Sum("revision"))["total"]
    if revision is None:
        raise NotFound(NO_SUCH_GAME)
    return revision


def state_of(sitting: Sitting) -> dict[str, Any]:
    own_taps = sitting.taps().filter(player=sitting.player).reverse()
    return {
        "player": str(sitting.player.id),
        "revision": sitting.revision,
        "seating": sitting.game.seating,
        "turn": sitting.game.turn,
        "over": sitting.game.over,
        "values": {str(holder): _values(sitting, holder) for holder in sitting.holders},
        "kills": {str(victim): str(killer) for victim, killer in sitting.kills().items()},
        "hidden": [str(holder) for holder in sitting.holders if sitting.is_hidden(holder)],
        "rolls_due": _rolls_due(sitting),
        "log": _log(sitting),
        "saved": list(own_taps.values_list("key", flat=True)[:MOST_TAPS_AT_ONCE]),
    }


def can_be_undone(tap: Tap) -> bool:
    acted = bool(tap.changes) or tap.kind in (Kind.TAKE_OUT, Kind.TURN)
    return tap.kind in _UNDOABLE and acted and not tap.undone


def _values(sitting: Sitting, holder: UUID) -> dict[str, int]:
    values = sitting.values(holder)
    if sitting.owns(sitting.seat_of(holder)) or not sitting.is_hidden(holder):
        return values
    return {key: value for key, value in values.items() if not sitting.is_secret(holder, key)}


def _rolls_due(sitting: Sitting) -> list[str]:
    referee = sitting.ruleset.hidden_movement
    if referee is None or sitting.game.over:
        return []
    positions = sitting.positions()
    own = (p for p in positions.pieces.values() if sitting.owns(sitting.seat_of(p.id)))
    return [str(piece.id) for piece in own if referee.check(positions, piece)]


def _log(sitting: Sitting) -> list[dict[str, Any]]:
    """The latest first. A new turn also resets the enemy's units, and that part is left out."""
    kept = {str(h) for h, seat in sitting.holders.items() if sitting.keeps_score_for(seat)}
    taps = sitting.taps().filter(Q(secret=False) | Q(player=sitting.player))
    return [
        {
            "id": tap.key,
            "kind": tap.kind,
            "turn": tap.turn,
            "text": tap.text,
            "own": (own := tap.player_id == sitting.player.id),
            "undone": tap.undone,
            "undoable": own and can_be_undone(tap),
            "victim": tap.victim and str(tap.victim),
            "changes": [change for change in tap.changes if own and change["holder"] in kept],
        }
        for tap in taps.exclude(kind__in=[Kind.UNDO, Kind.VOID]).reverse()[:LOG_LENGTH]
    ]
