"""From an army's rows to the values that games work on, in four queries at any size."""

from collections import defaultdict
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db.models.functions import Coalesce

from armybuilder import models
from rulesets.core.army import Army, Item, Unit
from rulesets.registry import ruleset_for

_OWNED = ("id", "name", "profile", "description", "source")
_UNIT = (*_OWNED, "type", "number", "officer", "stats", "options", "notes")
_ITEM = (*_OWNED, "kind", "quantity", "standard")
_IS_RETIRED = Coalesce("source__retired", "retired")


def load_army(row: models.Army) -> Army:
    ruleset = ruleset_for(row.game)
    assigned = ruleset.assigned_stats.labels if ruleset.assigned_stats else {}
    costs: dict[UUID, dict[str, Decimal]] = defaultdict(dict)
    lines = row.costs.order_by("id").values_list(Coalesce("item", "unit"), "currency", "amount")
    for holder, currency, amount in lines:
        costs[holder][currency] = amount

    held_by: dict[UUID | None, list[dict[str, Any]]] = defaultdict(list)
    items = row.items.values(*_ITEM, holder=Coalesce("parent", "unit"), is_retired=_IS_RETIRED)
    for values in map(dict, items):
        held_by[values.pop("holder")].append(values)

    def item(*, profile: Any, is_retired: bool, **same: Any) -> Item:
        return Item(
            **same,
            profile=ruleset.profile(same["kind"], profile),
            retired=is_retired,
            costs=costs[same["id"]],
            items=tuple(item(**values) for values in held_by[same["id"]]),
        )

    def unit(*, profile: Any, options: Any, stats: Any, is_retired: bool, **same: Any) -> Unit:
        return Unit(
            **same,
            profile=ruleset.unit_schema.model_validate(profile),
            options=ruleset.unit_options.model_validate(options),
            # PostgreSQL does not keep the order of a JSON object's keys.
            stats={stat: stats[stat] for stat in assigned if stat in stats},
            retired=is_retired,
            price=costs[same["id"]],
            items=tuple(item(**values) for values in held_by[same["id"]]),
        )

    return Army(
        id=row.id,
        game=row.game,
        name=row.name,
        colour=row.colour,
        unit_limit=row.unit_limit,
        officers=row.officers,
        notes=row.notes,
        options=ruleset.army_options.model_validate(row.options),
        house_values=ruleset.house_values(row.house_values),
        budgets=dict(row.budgets.order_by("id").values_list("currency", "amount")),
        units=tuple(unit(**values) for values in row.units.values(*_UNIT, is_retired=_IS_RETIRED)),
        items=tuple(item(**values) for values in held_by[None]),
    )
