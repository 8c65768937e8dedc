"""Rolling with one of a game's helpers."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any
from uuid import UUID

from django.db import transaction

from accounts.models import User
from common.errors import Refused
from rulesets.core.at_table import Piece
from rulesets.core.helpers import Subject, Throw
from rulesets.core.words import counted
from tracker.consulting import consult
from tracker.models import Kind
from tracker.services.ending import fill_in_reports
from tracker.services.stealth import carry_out
from tracker.sitting import Sitting, sit


@dataclass(frozen=True)
class Rolled:
    text: str
    rolls: list[list[int]]
    dice: str
    """The rolls as a player reads them."""


@transaction.atomic
def use_helper(
    *,
    actor: User,
    game: UUID,
    helper: str,
    settings: Mapping[str, Any] | None = None,
    rolls: Sequence[Sequence[int]] = (),
    seat: UUID | str | None = None,
    unit: UUID | str | None = None,
    target: UUID | str | None = None,
    weapon: str | None = None,
) -> Rolled:
    """`rolls` are real dice, a list for each throw. Muster makes any throw that is left empty."""
    sitting = sit(actor, game, lock=True)
    asked = consult(sitting, helper, seat=seat, unit=unit, target=target, weapon=weapon)
    plan, piece = asked.plan(settings or {}), asked.occasion.piece
    if plan.settle is None:
        raise Refused(f"{plan.headline}.", *plan.notes)
    if len(rolls) > len(plan.throws):
        raise Refused(f"This takes {counted(len(plan.throws), 'throw')}.", field="rolls")
    thrown = [_thrown(throw, typed) for throw, typed in zip_longest(plan.throws, rolls)]
    verdict = plan.settle(thrown)
    if verdict.reveals:
        _give_away(sitting, piece)
    dice = "; ".join(
        " ".join(map(throw.die.write, dice))
        for throw, dice in zip(plan.throws, thrown, strict=True)
        if throw.by_hand
    )
    source = "Own dice" if any(rolls) else "Rolled"
    sitting.record(
        Kind.RULING,
        f"{verdict.text} {source}: {dice}." if dice else verdict.text,
        changes=sitting.change(verdict.changes),
        secret=asked.helper.subject is not Subject.SIDE and sitting.is_hidden(piece.id),
    )
    sitting.save()
    fill_in_reports(sitting)
    return Rolled(verdict.text, thrown, dice)


def _thrown(throw: Throw, typed: Sequence[int] | None) -> list[int]:
    if typed and not throw.by_hand:
        raise Refused(f"{throw.label}: only Muster can draw this.", field="rolls")
    given = throw.checked(typed) if typed else []
    return given + [secrets.choice(throw.die.faces) for _ in range(throw.count - len(given))]


def _give_away(sitting: Sitting, piece: Piece) -> None:
    referee = sitting.ruleset.hidden_movement
    if referee and sitting.place(piece.id):
        carry_out(sitting, piece, referee.reveal(sitting.positions(), piece))
