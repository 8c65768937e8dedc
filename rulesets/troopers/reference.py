"""The tables and reminders on the quick play card."""

from rulesets.core.sheets import Rule, Table
from rulesets.core.words import counted
from rulesets.troopers import rules
from rulesets.troopers.profiles import HouseValues
from rulesets.troopers.rules import Band

_RAM_TABLE = Table(
    "Ram",
    ("Trooper rolls", *(str(roll) for roll in range(1, rules.DIE + 1))),
    (("Damage", *(str(rules.ram_damage(roll) or "–") for roll in range(1, rules.DIE + 1))),),
    note=f"On {rules.DIVES_CLEAR_ON} or {rules.DIE} the trooper dives clear.",
)


def reference(house: HouseValues) -> tuple[Table | Rule, ...]:
    to_hit = Table(
        "To hit",
        ("Range", *(band.name.capitalize() for band in Band)),
        (("d6", *(f"{roll}+" for roll in house.band_rolls)),),
        note="A 1 always misses, and a 6 always hits.",
    )
    return (
        to_hit,
        _RAM_TABLE,
        Rule(
            "Activation",
            "Take turns to activate one unit. Refill its resource for the damage that it has, "
            "then mix moves and shots. A point moves a trooper 1 step, or a vehicle 2. "
            "Each shot of a weapon may have its own target.",
        ),
        Rule(
            "Ramming",
            "A tracked vehicle or a walker rams by touching a trooper's base, once an activation. "
            "It moves no further, but may still shoot.",
        ),
        Rule(
            "Terrain",
            "Go round it, except that a walker steps over low pieces and a flyer passes over all. "
            "Only tall terrain blocks sight.",
        ),
        Rule(
            "Winning",
            f"Destroy every enemy, or keep the greater share of your armour after "
            f"{counted(house.turn_limit, 'turn')}.",
        ),
    )
