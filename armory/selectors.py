"""Finding games and Armories, and deciding who may see them."""

from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.models import User
from armory.built_in import load_built_in_armory
from armory.models import Armory
from common.errors import NotFound, Refused
from rulesets.core import armory as core
from rulesets.core.missions import Missions
from rulesets.core.ruleset import Ruleset
from rulesets.registry import games, ruleset_for

_ENTRY_FIELDS = ("id", "kind", "name", "price", "profile", "description", "published", "retired")


def game_called(key: str) -> Ruleset:
    ruleset = next((ruleset for ruleset in games() if ruleset.key == key), None)
    if ruleset is None:
        raise NotFound(f"There is no game called “{key}” here.")
    return ruleset


def missions_of(ruleset: Ruleset) -> Missions:
    if ruleset.missions is None:
        raise NotFound(f"{ruleset.name} has no missions.")
    return ruleset.missions


def readable_armories(actor: User | None) -> QuerySet[Armory]:
    """The built-in Armories, and a player's own."""
    mine = Q(owner=actor) if actor else Q()
    installed = [ruleset.key for ruleset in games()]
    return Armory.objects.filter(Q(owner=None) | mine, game__in=installed)


def listed_armories(actor: User | None, game: str = "") -> list[Armory]:
    """In the order of the games, each game's built-in Armory first."""
    order = [ruleset.key for ruleset in games()]
    rows = readable_armories(actor)
    if game:
        rows = rows.filter(game=ruleset_for(game).key)
    return sorted(rows, key=lambda row: (order.index(row.game), not row.built_in, row.name))


def readable_armory(actor: User | None, armory_id: UUID) -> Armory:
    armory = readable_armories(actor).filter(id=armory_id).first()
    if armory is None:
        raise NotFound("There is no such Armory, or it has not been shared with you.")
    return armory


def built_in_armory(game: str) -> Armory:
    ruleset = ruleset_for(game)
    if not ruleset.has_armory:
        raise Refused(f"{ruleset.name} has no Armory.")
    # A game installed since the last start has no rows yet.
    found = Armory.objects.filter(game=ruleset.key, owner=None).first()
    return found or load_built_in_armory(ruleset)


def load_armory(row: Armory) -> core.Armory:
    """One query gives the whole Armory, retired entries too."""
    ruleset = ruleset_for(row.game)

    def entry(*, profile: Any, **same: Any) -> core.Entry:
        return core.Entry(profile=ruleset.profile(same["kind"], profile), **same)

    entries = (entry(**values) for values in row.entries.values(*_ENTRY_FIELDS))
    return core.Armory(
        game=row.game, house_values=ruleset.house_values(row.house_values), entries=tuple(entries)
    )


def entry_in(armory: core.Armory, entry_id: UUID) -> core.Entry:
    entry = next((entry for entry in armory.entries if entry.id == entry_id), None)
    if entry is None:
        raise NotFound("This Armory has no such entry.")
    return entry
