"""The arithmetic of Polydice Skirmish, which sheets, odds and battles all use."""

from rulesets.core.jitable import jitable

ACTIONS = 2
BASE = 1.0
DEPLOYMENT_ZONE = 6.0
INITIATIVE_DIE = 12
TOKEN_DIE = 6
HIDDEN_EVA = 4
MARK_RANGE = 6.0
ORDER_RANGE = 6.0
BODYGUARD_RANGE = 2.0


@jitable
def evasion(eva: int, hidden: bool, ready: bool) -> int:
    """Hiding never makes a unit easier to hit than it was."""
    return (min(eva, HIDDEN_EVA) if hidden else eva) - (1 if ready else 0)


@jitable
def attack_die(acc: int, artillery: bool, token: bool) -> int:
    return min(acc, TOKEN_DIE) if artillery and token else acc


@jitable
def hits(roll: int, eva: int) -> bool:
    return roll <= eva


@jitable
def hit_chance(die: int, eva: int, aim: bool) -> float:
    """Of one attack die, which Aim rolls again if it misses."""
    chance = min(eva, die) / die
    return chance * (2 - chance) if aim else chance


@jitable
def damage_after_armour(damage: int, armour_roll: int) -> int:
    """Armour takes off only what it rolls above the damage."""
    return max(0, damage - max(0, armour_roll - damage))


def damage_by_armour_roll(damage: int, armour: int | None) -> list[int]:
    """What a hit does for each face of the armour die. With no die there is one result."""
    if armour is None:
        return [damage]
    return [damage_after_armour(damage, roll) for roll in range(1, armour + 1)]


def leader_limit(units: int, units_per_leader: int) -> int:
    return -(-units // units_per_leader)
