"""What the tracked values say about how a game went."""

from uuid import UUID

from campaigns.ledger.values import Report, UnitReport
from rulesets.core.at_table import Piece
from rulesets.core.sheets import Role
from tracker.models import Seat
from tracker.sitting import Sitting


def likely_winner(sitting: Sitting) -> UUID | None:
    """Only a suggestion: what another player has said, the last side standing, or the top score."""
    for seat in sitting.seats:
        if seat.finished:
            return seat.winner
    merits = {
        seat.id: (bool(sitting.side(seat).standing), _score(sitting, seat))
        for seat in sitting.seats
    }
    best = [seat for seat, merit in merits.items() if merit == max(merits.values())]
    return best[0] if len(best) == 1 else None


def _score(sitting: Sitting, seat: Seat) -> int:
    values = sitting.values(seat.id)
    return sum(values[t.key] for t in sitting.tracks(seat.id) if t.role is Role.SCORE)


def report_for(sitting: Sitting, seat: Seat) -> Report:
    """A seat's account of a campaign battle. It names no winners until its player has ended it."""
    kills = sitting.kills()
    winners = (s.force_id for s in sitting.seats if s.id == seat.winner and s.force_id)
    units = tuple(_unit_report(piece, kills) for piece in sitting.side(seat).pieces)
    if seat.finished:
        return Report(winners=tuple(winners), units=units)
    # An organiser can open this form, and may be the opponent.
    secrets: dict[str, object] = {"morale": None, "ammunition": {}}
    return Report(
        units=tuple(u.model_copy(update=secrets) if sitting.is_hidden(u.unit) else u for u in units)
    )


def _unit_report(piece: Piece, kills: dict[UUID, UUID]) -> UnitReport:
    morale = piece.track_for(Role.MORALE)
    used_up = {
        track.uses_up[0]: (track.start - piece.values[track.key]) // track.uses_up[1]
        for track in piece.tracks.values()
        if track.uses_up
    }
    return UnitReport(
        unit=piece.id,
        taken_out=piece.is_out,
        hurt=piece.health_lost > 0,
        morale=piece.values[morale.key] if morale else None,
        kills=tuple(victim for victim, killer in kills.items() if killer == piece.id),
        ammunition={item: count for item, count in used_up.items() if count > 0},
    )
