"""Orders to the referee of hidden movement."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction

from accounts.models import User
from common.errors import Conflict, Refused
from rulesets.core.at_table import Piece
from rulesets.core.hidden_movement import Place, Ruling
from rulesets.core.words import inches
from tracker.maps import ground_of, referee_of
from tracker.models import Kind
from tracker.sitting import Sitting, sit


@dataclass(frozen=True, kw_only=True)
class Order:
    action: str
    unit: UUID
    x: float | None = None
    y: float | None = None
    cover: Mapping[UUID, str] | None = None
    roll: int | None = None
    """A real die. Muster rolls if there is none."""


@transaction.atomic
def give_order(*, actor: User, game: UUID, order: Order) -> tuple[Sitting, str]:
    """Gives what the referee says, which is for this player alone."""
    sitting = sit(actor, game, lock=True)
    referee_of(sitting)
    piece = sitting.own_piece(order.unit)
    if sitting.seat_of(piece.id).finished:
        raise Conflict("You have ended this game.")
    if piece.is_out:
        raise Refused(f"{piece.label} has been taken out.")
    if order.action != "move" and sitting.place(piece.id) is None:
        raise Refused(f"Put {piece.label} on the map first.")
    ruling = _ORDERS[order.action](sitting, piece, order)
    carry_out(sitting, piece, ruling)
    if order.action == "remove":
        del sitting.seat_of(piece.id).places[str(piece.id)]
    sitting.save()
    return sitting, f"{piece.label}: {ruling.text}"


def carry_out(sitting: Sitting, piece: Piece, ruling: Ruling) -> None:
    was_hidden, place = sitting.is_hidden(piece.id), ruling.places[piece.id]
    places, key = sitting.seat_of(piece.id).places, str(piece.id)
    before = places.get(key)
    for unit, changed in ruling.places.items():
        sitting.seat_of(unit).places[str(unit)] = changed.model_dump(mode="json")
    if place.hidden != was_hidden:
        news = "goes into hiding" if place.hidden else "is revealed"
        sitting.record(Kind.RULING, f"{piece.label} {news}.")
    if changes := sitting.change(ruling.changes):
        text = f"{piece.label}: {ruling.text}"
        move = {"unit": key, "before": before, "after": places[key]}
        sitting.record(Kind.RULING, text, changes=changes, move=move, secret=place.hidden)
    sitting.notify(everyone=not place.hidden)
    sitting.seat_of(piece.id).steps.create(
        unit=piece.id,
        turn=sitting.game.turn,
        x=place.at[0],
        y=place.at[1],
        hidden=was_hidden,
        text=ruling.text,
    )


def take_back(sitting: Sitting, move: Mapping[str, Any]) -> None:
    """Its route keeps both the move and the change of mind."""
    piece = sitting.own_piece(UUID(move["unit"]))
    if sitting.place(piece.id) != Place.model_validate(move["after"]) or sitting.game.over:
        raise Refused(f"Too much has happened to {piece.label} since then to take that back.")
    ruling = Ruling("Takes that back.", {piece.id: Place.model_validate(move["before"])})
    carry_out(sitting, piece, ruling)


def _move(sitting: Sitting, piece: Piece, order: Order) -> Ruling:
    ground = ground_of(sitting)
    if order.x is None or order.y is None:
        raise Refused("Tap the map where the unit goes, or type in how far across and down.")
    if not (0 <= order.x <= ground.width and 0 <= order.y <= ground.depth):
        size = f"{inches(ground.width)} across and {inches(ground.depth)} down"
        raise Refused(f"That is off the table, which is {size}.")
    if sitting.place(piece.id) is None:
        return Ruling("Comes onto the table.", {piece.id: Place(at=(order.x, order.y))})
    return referee_of(sitting).move(sitting.positions(), piece, (order.x, order.y))


def _hide(sitting: Sitting, piece: Piece, _: Order) -> Ruling:
    return referee_of(sitting).hide(sitting.positions(), piece)


def _reveal(sitting: Sitting, piece: Piece, _: Order) -> Ruling:
    return referee_of(sitting).reveal(sitting.positions(), piece)


def _cover(sitting: Sitting, piece: Piece, order: Order) -> Ruling:
    return referee_of(sitting).declare_cover(sitting.positions(), piece, order.cover or {})


def _roll(sitting: Sitting, piece: Piece, order: Order) -> Ruling:
    referee = referee_of(sitting)
    roll = secrets.choice(referee.die.faces) if order.roll is None else order.roll
    return referee.roll(sitting.positions(), piece, referee.die.checked(roll))


def _remove(sitting: Sitting, piece: Piece, _: Order) -> Ruling:
    if sitting.is_hidden(piece.id):
        raise Refused(f"Reveal {piece.label} before taking it off the map.")
    return Ruling("Leaves the table.", {piece.id: sitting.positions().places[piece.id]})


_ORDERS = {
    "move": _move,
    "hide": _hide,
    "reveal": _reveal,
    "cover": _cover,
    "roll": _roll,
    "remove": _remove,
}
ACTIONS = tuple(_ORDERS)
