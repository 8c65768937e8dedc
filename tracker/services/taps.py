"""Applying a phone's taps: once each, and in order."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction

from accounts.models import User
from common.errors import Forbidden, ReadableError, Refused
from rulesets.core.at_table import Change
from rulesets.core.sheets import Role, Track
from tracker.models import Kind, Tap
from tracker.services.ending import fill_in_reports
from tracker.services.stealth import take_back
from tracker.sitting import Changed, Sitting, sit
from tracker.state import can_be_undone


@dataclass(frozen=True, kw_only=True)
class SentTap:
    id: str
    kind: str
    holder: UUID | None = None
    track: str = ""
    value: int = 0
    """What is added or set, or the turn that begins."""
    by: UUID | None = None
    undoes: str = ""
    turn: int | None = None
    """The turn that the phone was showing."""


@dataclass(frozen=True)
class Refusal:
    id: str
    problem: str


@transaction.atomic
def apply_taps(
    *, actor: User, game: UUID, taps: Sequence[SentTap], player: UUID | None = None
) -> tuple[Sitting, list[Refusal]]:
    """A tap that cannot be applied is reported, and does not hold up those behind it.

    `player` guards against a browser in which somebody else has since signed in.
    """
    if player not in (None, actor.id):
        raise Forbidden("These taps are another player's. They must sign in again to save them.")
    sitting = sit(actor, game, lock=True)
    earlier = sitting.game.taps.filter(player=actor, key__in=[sent.id for sent in taps])
    recorded = {tap.key: tap for tap in earlier}
    for sent in taps:
        if sent.id not in recorded:
            recorded[sent.id] = _apply(sitting, sent)
    sitting.save()
    fill_in_reports(sitting)
    void = (tap for tap in recorded.values() if tap.kind == Kind.VOID and tap.text)
    return sitting, [Refusal(tap.key, tap.text) for tap in void]


def _apply(sitting: Sitting, sent: SentTap) -> Tap:
    try:
        return _APPLY[sent.kind](sitting, sent)
    except ReadableError as error:
        return _void(sitting, sent, str(error))


def _void(sitting: Sitting, sent: SentTap, problem: str = "") -> Tap:
    return sitting.record(Kind.VOID, problem, key=sent.id, secret=True)


def _holder(sitting: Sitting, sent: SentTap) -> UUID:
    if sent.holder is None:
        raise Refused("Say which unit or army the tap is for.")
    if not sitting.keeps_score_for(sitting.seat_of(sent.holder)):
        raise Forbidden(f"{sitting.label(sent.holder)} is tracked by its own player.")
    return sent.holder


def _adjust(sitting: Sitting, sent: SentTap) -> Tap:
    holder = _holder(sitting, sent)
    track = sitting.track(holder, sent.track)
    # Another phone began a new turn while this tap was waiting, and that has reset the value.
    if track.resets and sent.turn is not None and sent.turn < sitting.game.turn:
        return _void(sitting, sent)
    base = sitting.values(holder)[track.key] if sent.kind == Kind.ADD else 0
    changes = sitting.change([Change(holder, track.key, base + sent.value)])
    if not changes:
        return _void(sitting, sent)
    before, after = (
        _written(track, value) for value in (changes[0]["before"], changes[0]["after"])
    )
    return sitting.record(
        Kind(sent.kind),
        f"{sitting.label(holder)}: {track.label} {before} → {after}",
        key=sent.id,
        changes=changes,
        secret=sitting.is_secret(holder, track.key),
    )


def _written(track: Track, value: int) -> str:
    return track.choices[value] if track.choices else str(value)


def _take_out(sitting: Sitting, sent: SentTap) -> Tap:
    victim = sitting.piece(_holder(sitting, sent))
    killer = sitting.piece(sent.by) if sent.by else None
    health = victim.track_for(Role.HEALTH)
    if health is None:
        raise Refused(f"{victim.label} has no health to lose.")
    if killer and killer.army.id == victim.army.id:
        raise Refused(f"{killer.label} and {victim.label} are on the same side.")
    return sitting.record(
        Kind.TAKE_OUT,
        f"{victim.label} is taken out" + (f" by {killer.label}" if killer else ""),
        key=sent.id,
        changes=sitting.change([victim.becomes(health.key, health.lowest)]),
        victim=victim.id,
        killer=sent.by,
    )


def _begin_turn(sitting: Sitting, sent: SentTap) -> Tap:
    """The tap names the turn, so when both players begin it, it begins once."""
    game, word = sitting.game, sitting.ruleset.turn_word
    if sent.value <= game.turn:
        return _void(sitting, sent)
    if sent.value > sitting.last_turn:
        raise Refused(f"The last {word} is {sitting.last_turn}.")
    game.turn = sent.value
    changes = sitting.change(
        Change(holder, track.key, track.start)
        for holder in sitting.holders
        for track in sitting.tracks(holder)
        if track.resets
    )
    text = f"{word.capitalize()} {game.turn} begins"
    return sitting.record(Kind.TURN, text, key=sent.id, changes=changes)


def _undo(sitting: Sitting, sent: SentTap) -> Tap:
    game = sitting.game
    tap = game.taps.filter(player=sitting.player, key=sent.undoes).first()
    if tap is None:
        raise Refused("You have made no such tap.")
    if not can_be_undone(tap):
        return _void(sitting, sent)
    same_turn = tap.turn == game.turn
    if tap.kind == Kind.TURN:
        if not same_turn:
            raise Refused(f"Only the latest {sitting.ruleset.turn_word} can be taken back.")
        game.turn -= 1
    if tap.move:
        take_back(sitting, tap.move)
    undone = (_reversed(sitting, change, same_turn) for change in tap.changes)
    changes = sitting.change(change for change in undone if change)
    tap.undone = True
    tap.save(update_fields=["undone"])
    secret = tap.secret and all(sitting.is_secret(UUID(c["holder"]), c["track"]) for c in changes)
    return sitting.record(Kind.UNDO, tap.text, key=sent.id, changes=changes, secret=secret)


def _reversed(sitting: Sitting, change: Changed, same_turn: bool) -> Change | None:
    """Later taps stand: a count gets its difference back, and a choice made since is left."""
    holder = UUID(change["holder"])
    tracks = sitting.tracks(holder) if holder in sitting.holders else ()
    track = next((track for track in tracks if track.key == change["track"]), None)
    if track is None or (track.resets and not same_turn):
        return None
    now = sitting.values(holder)[track.key]
    if track.choices and now != change["after"]:
        return None
    return Change(holder, track.key, now + change["before"] - change["after"])


_APPLY = {
    Kind.ADD.value: _adjust,
    Kind.SET.value: _adjust,
    Kind.TAKE_OUT.value: _take_out,
    Kind.TURN.value: _begin_turn,
    Kind.UNDO.value: _undo,
}
TAP_KINDS = tuple(_APPLY)
