"""The counters: figures, targeting tokens and markers."""

from rulesets.core.army import Army
from rulesets.core.paper import unit_counter
from rulesets.core.shapes import Ellipse, Figure, Ink, Label, Line, Style
from rulesets.polydice import rules
from rulesets.polydice.fighter import fighter

_TOKENS_FOR_EACH_MARKER = 3
_RING = Style(Ink.ARMY, weight=1.5)

_TARGETING_TOKEN = Figure(
    1,
    1,
    (
        Ellipse((0.5, 0.42), (0.24, 0.24), _RING),
        Line(((0.5, 0.09), (0.5, 0.75))),
        Line(((0.17, 0.42), (0.83, 0.42))),
        Label((0.5, 0.86), "Target", 0.14, bold=True),
    ),
    title="Targeting token",
)


def counters(army: Army) -> tuple[Figure, ...]:
    """One for each unit, then the tokens and markers that the army's actions place."""
    abilities = [name for unit in army.units for name in fighter(unit).abilities]
    tokens = _TOKENS_FOR_EACH_MARKER * max(1, abilities.count("Mark target"))
    orders = [_marker("Ready", "Eva −1"), _marker("Aim", "Re-roll misses")]
    return (
        *map(unit_counter, army.units),
        *[_TARGETING_TOKEN] * tokens,
        *[_marker("Hidden", f"Eva {rules.HIDDEN_EVA}")] * abilities.count("Hide"),
        *orders * abilities.count("Orders"),
    )


def _marker(name: str, effect: str) -> Figure:
    ring = Ellipse((0.5, 0.5), (0.44, 0.44), _RING)
    words = Label((0.5, 0.43), name, 0.2, bold=True), Label((0.5, 0.63), effect, 0.11)
    return Figure(1, 1, (ring, *words), title=f"{name} marker")
