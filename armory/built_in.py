"""Keeps each game's built-in Armory in the database the same as its data file."""

from uuid import UUID, uuid5

from django.db import transaction

from armory.models import Armory, Entry
from rulesets.core.ruleset import Ruleset
from rulesets.registry import games

# Built-in ids come from names, so that they are the same on every server.
_NAMESPACE = UUID("6d757374-6572-4a72-a16f-727900000001")


def load_built_in_armories() -> None:
    for ruleset in games():
        load_built_in_armory(ruleset)


@transaction.atomic
def load_built_in_armory(ruleset: Ruleset) -> Armory:
    armory, _ = Armory.objects.update_or_create(
        id=uuid5(_NAMESPACE, ruleset.key),
        defaults={
            "game": ruleset.key,
            "name": ruleset.name,
            "house_values": ruleset.armory.house_values.as_json(),
        },
    )
    rows = [
        Entry(
            id=uuid5(armory.id, f"{entry.kind}/{entry.name}"),
            armory=armory,
            position=position,
            kind=entry.kind,
            name=entry.name,
            price=entry.price,
            profile=entry.profile.as_json(),
            description=entry.description,
            published=entry.published,
        )
        for position, entry in enumerate(ruleset.armory.entries)
    ]
    Entry.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["position", "price", "profile", "description", "published", "retired"],
    )
    armory.entries.exclude(id__in=[row.id for row in rows]).update(retired=True)
    return armory
