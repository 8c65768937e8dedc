"""The modifier tables and reminders on the quick play card."""

from rulesets.core.sheets import Rule, Table
from rulesets.core.words import inches, signed
from rulesets.percentile import rules
from rulesets.percentile.rules import Cover, Stance

_STANCES = Table(
    "Stance",
    ("Stance", "Its shots", "Shots at it", "1 MP moves"),
    tuple(
        (
            f"{stance.name.capitalize()} ({stance.name[0]})",
            signed(rules.own_shot_modifier(stance)),
            signed(rules.shot_at_modifier(stance)),
            inches(rules.inches_per_mp(stance)),
        )
        for stance in Stance
    ),
    note="Each step down or up costs 1 MP. An upright unit that moved this turn is running.",
)

_MODIFIERS = Table(
    "To hit",
    ("Target", "Modifier"),
    (
        ('Within 1"', signed(rules.close_range_modifier(1))),
        ('Within 2"', signed(rules.close_range_modifier(2))),
        ("In soft cover", signed(rules.cover_modifier(Cover.SOFT))),
        ("In half cover", signed(rules.cover_modifier(Cover.HALF))),
        ("In full cover", "no shot"),
    ),
    note="Roll below Marksmanship plus modifiers. 00 always hits, for double damage.",
)

_MORALE = Table(
    "Morale",
    ("When", "Change"),
    (
        ("Hit, and fails Soldiering", signed(-rules.MORALE_LOST_WHEN_HIT)),
        (
            f"Friend dies within {inches(rules.FRIEND_WITHIN)}, and fails",
            signed(-rules.MORALE_LOST_FOR_A_FRIEND),
        ),
        ("Kills an enemy", f"{signed(rules.morale_for_kill(1, False))} a level"),
        ("Kills an officer", f"{signed(rules.morale_for_kill(1, True))} a level"),
    ),
    note="Start on d100 + 60, rounded up to a ten, or on the unit's highest if that is lower.",
)

REFERENCE = (
    _STANCES,
    _MODIFIERS,
    _MORALE,
    Rule(
        "Rout",
        f"Below {rules.ROUTS_BELOW} morale a unit flees off the table. It gains "
        f"{rules.MORALE_RECOVERED} for every {rules.TURNS_AWAY} turns away, and comes back once "
        f"it has {rules.ROUTS_BELOW}.",
    ),
    Rule(
        "Stealth",
        f"Hiding costs {rules.STEALTH_MP} MP. Inside a spotting radius, roll below Stealth less "
        "half the spotters' summed Spot, +20 in half cover. Attacking reveals a unit, "
        "which cannot hide again that turn.",
    ),
    Rule("Height", 'Each whole inch above the target adds 1/4" to range.'),
)
