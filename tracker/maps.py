"""The table as one player may see it."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from uuid import UUID

from common.errors import Refused
from rulesets.core.at_table import Piece
from rulesets.core.hidden_movement import Check, Ground, HiddenMovement, Positions
from tracker.models import Step
from tracker.sitting import Sitting, lineup


@dataclass(frozen=True, kw_only=True)
class Marker:
    """An enemy that is hidden is marked where it was last seen."""

    piece: Piece
    own: bool
    hidden: bool
    x: float
    y: float
    spotting_radius: float | None = None
    reach: float | None = None
    check: Check | None = None


@dataclass(frozen=True)
class Route:
    piece: Piece
    steps: list[Step]

    @property
    def legs(self) -> list[tuple[Step, Step]]:
        return list(pairwise(self.steps))


@dataclass(frozen=True)
class Map:
    ground: Ground
    covers: tuple[str, ...]
    markers: list[Marker]
    routes: list[Route]
    """The player's own, and everyone's once the game is over."""


def referee_of(sitting: Sitting) -> HiddenMovement:
    if sitting.ruleset.hidden_movement is None:
        raise Refused(f"{sitting.ruleset.name} has no hidden movement.")
    return sitting.ruleset.hidden_movement


def ground_of(sitting: Sitting) -> Ground:
    return referee_of(sitting).ground(lineup(sitting.seats[0]).army)


def map_of(sitting: Sitting) -> Map:
    referee, positions = referee_of(sitting), sitting.positions()
    markers = [_marker(sitting, positions, piece) for piece in positions.pieces.values()]
    return Map(ground_of(sitting), referee.covers, markers, _routes(sitting))


def _marker(sitting: Sitting, positions: Positions, piece: Piece) -> Marker:
    referee, place = referee_of(sitting), positions.places[piece.id]
    own, playing = sitting.owns(sitting.seat_of(piece.id)), not sitting.game.over
    x, y = place.hid_at if place.hid_at and playing and not own else place.at
    stalking = own and playing and place.hidden
    return Marker(
        piece=piece,
        own=own,
        hidden=place.hidden,
        x=x,
        y=y,
        spotting_radius=None if place.hidden else referee.spotting_radius(piece),
        reach=referee.reach(piece) if stalking else None,
        check=referee.check(positions, piece) if stalking else None,
    )


def _routes(sitting: Sitting) -> list[Route]:
    seats = sitting.seats if sitting.game.over else sitting.own_seats
    steps: dict[UUID, list[Step]] = defaultdict(list)
    for step in Step.objects.filter(seat__in=seats):
        steps[step.unit].append(step)
    pieces = (piece for seat in seats for piece in sitting.side(seat).pieces)
    return [Route(piece, steps[piece.id]) for piece in pieces if piece.id in steps]
