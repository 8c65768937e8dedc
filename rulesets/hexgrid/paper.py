"""The counters: models, ability tokens and objectives."""

from rulesets.core.army import Army
from rulesets.core.paper import unit_counter
from rulesets.core.shapes import Ellipse, Figure, Ink, Label, Style
from rulesets.hexgrid import rules
from rulesets.hexgrid.boards.drawing import objective_marker
from rulesets.hexgrid.boards.layouts import MOST_OBJECTIVES
from rulesets.hexgrid.squad import squad

_TOKEN = Figure(
    1,
    1,
    (
        Ellipse((0.5, 0.5), (0.4, 0.4), Style(Ink.ARMY, weight=2)),
        Label((0.5, 0.5), "Ability", 0.2, bold=True),
    ),
    title="Ability token",
)


def counters(army: Army) -> tuple[Figure, ...]:
    """One for each hex that a unit covers, then the ability tokens and the objectives."""
    figures = []
    for unit in army.units:
        values = squad(unit)
        figures += [unit_counter(unit)] * (values.models * values.footprint)
    objectives = map(objective_marker, range(1, MOST_OBJECTIVES + 1))
    return (*figures, *[_TOKEN] * rules.TOKENS, *objectives)
