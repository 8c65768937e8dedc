"""The reminders on the quick play card, and the counters."""

from rulesets.core.army import Army
from rulesets.core.paper import unit_counter
from rulesets.core.shapes import Ellipse, Figure, Ink, Label, Line, Style
from rulesets.core.sheets import Rule, Table
from rulesets.core.words import counted
from rulesets.polydice import rules
from rulesets.polydice.fighter import fighter
from rulesets.polydice.profiles import DICE, HouseValues

_TOKENS_FOR_EACH_MARKER = 3
_SHOWN_EVA = range(3, 9)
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

_HIT_CHANCES = Table(
    "Chance that one die hits",
    ("Acc", *(f"Eva {eva}" for eva in _SHOWN_EVA)),
    tuple(
        (f"d{die}", *(f"{rules.hit_chance(die, eva, False):.0%}" for eva in _SHOWN_EVA))
        for die in DICE[:-1]
    ),
)


def reference(army: Army) -> tuple[Table | Rule, ...]:
    turns = counted(HouseValues.of(army.house_values).turn_limit, "turn")
    return (
        Rule(
            "Turn",
            "Ready and Aim end, and every unit is fresh. Take turns to activate one unit, "
            "initiative first. The initiative changes sides each turn.",
        ),
        Rule(
            "Activation",
            "Two actions, of which one may be an attack. The second may interrupt a move.",
        ),
        Rule(
            "Attack",
            "Roll Spd dice of size Acc. Each at or below Eva hits. Roll Arm for each hit, and "
            "take what it shows above Dmg off the damage.",
        ),
        Rule("Sight", "Any line from base to base that crosses no terrain as high as the viewer."),
        Rule("Winning", f"Remove every enemy, or keep the larger share of your HP for {turns}."),
        _HIT_CHANCES,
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
