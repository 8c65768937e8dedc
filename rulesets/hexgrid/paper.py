"""The reminders on the quick play card, and the counters."""

from rulesets.core.army import Army
from rulesets.core.paper import unit_counter
from rulesets.core.shapes import Ellipse, Figure, Ink, Label, Style
from rulesets.core.sheets import Rule, Table
from rulesets.core.words import signed
from rulesets.hexgrid import rules
from rulesets.hexgrid.boards.drawing import objective_marker
from rulesets.hexgrid.boards.layouts import MOST_OBJECTIVES
from rulesets.hexgrid.squad import squad

REFERENCE = (
    Table(
        "An activation",
        ("Action", "The unit"),
        (
            ("Run", "moves twice"),
            ("Advance", "moves, then shoots"),
            ("Charge", f"moves with {signed(rules.CHARGE_BONUS)}, then fights"),
            ("Fight back", "must, if just attacked in melee"),
        ),
        note="An outnumbered army that has run out may activate a unit again.",
    ),
    Table(
        "Shooting",
        ("When", "To hit"),
        (
            (
                "Partly hidden, or at a small wall",
                signed(rules.shooting_modifier(True, False, False)),
            ),
            ("Target in a fortress", signed(rules.shooting_modifier(False, False, True))),
            ("Shooter in a fortress", signed(rules.shooting_modifier(False, True, False))),
        ),
        note="Roll Attacks for each model. A 1 misses, a 6 hits, and Defence − AP or less saves.",
    ),
    Rule(
        "Moving",
        f"Treacherous ground costs {rules.TREACHEROUS_COST}, and so does a climb. "
        "Each model ends next to two others of its unit.",
    ),
    Rule(
        "Melee",
        "Fight from the next hex. No shooting out of a melee; hits shot into one alternate, "
        "enemy first.",
    ),
    Rule(
        "Abilities",
        f"{rules.TOKENS} tokens a round. One buys an ability for a unit that is still to "
        "activate, on either player's turn.",
    ),
    Rule(
        "Objectives",
        f"Score at the end of each of the {rules.ROUNDS} rounds, from the hex or the next. "
        "If both sides touch one, neither scores it.",
    ),
)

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
