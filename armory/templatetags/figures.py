"""Template tags for what games give: figures, costs and sheets."""

from typing import Any

from django import template

from armory.svg import svg
from rulesets.core import words
from rulesets.core.costs import Costs, written
from rulesets.core.profiles import Profile, described
from rulesets.core.shapes import Figure
from rulesets.core.sheets import Sheet, Stat

register = template.Library()
register.filter("costs", written)


@register.inclusion_tag("armory/_figure.html")
def figure(drawn: Figure, colour: str = "") -> dict[str, Any]:
    legend = [(svg(key), key.title) for key in drawn.legend]
    return {"drawing": svg(drawn), "legend": legend, "colour": colour}


@register.filter
def explained(sheet: Sheet) -> list[Stat]:
    return [stat for stat in (*sheet.stats, *sheet.derived) if stat.help]


@register.filter
def amounts(costs: Costs) -> str:
    """Costs where the currency goes without saying, unless there are several."""
    return words.figure(*costs.values()) if len(costs) == 1 else written(costs)


@register.filter
def profile_line(profile: Profile) -> str:
    """The values that are not the schema's defaults, on one line."""
    own = (one for one in described(profile) if getattr(profile, one[0].key) != one[0].default)
    return " · ".join(f"{spec.label} {value}" for spec, value in own)
