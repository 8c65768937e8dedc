"""An Armory as a study keeps it: what was on sale when the study began."""

from decimal import Decimal
from uuid import UUID

from rulesets.core.armory import Armory, Entry
from rulesets.registry import ruleset_for
from simulations.jobs.work import Json


def entries_on_sale(armory: Armory) -> list[Entry]:
    """In one order however the Armory was stored, so that a seed means the same everywhere."""
    on_sale = [*armory.unit_types.values(), *armory.equipment.values()]
    return sorted(on_sale, key=lambda entry: (not entry.is_unit_type, entry.kind, entry.name))


def armory_as_json(armory: Armory) -> Json:
    return {
        "game": armory.game,
        "house_values": armory.house_values.as_json(),
        "entries": [
            {
                "id": entry.id and str(entry.id),
                "kind": entry.kind,
                "name": entry.name,
                "price": str(entry.price),
                "description": entry.description,
                "profile": entry.profile.as_json(),
            }
            for entry in entries_on_sale(armory)
        ],
    }


def armory_from_json(data: Json) -> Armory:
    ruleset = ruleset_for(data["game"])
    entries = tuple(
        Entry(
            id=UUID(entry["id"]) if entry["id"] else None,
            kind=entry["kind"],
            name=entry["name"],
            price=Decimal(entry["price"]),
            description=entry["description"],
            profile=ruleset.profile(entry["kind"], entry["profile"]),
        )
        for entry in data["entries"]
    )
    return Armory(
        game=ruleset.key, house_values=ruleset.house_values(data["house_values"]), entries=entries
    )
