"""The arithmetic of Percentile Skirmish, shared by sheets, odds and battles."""

from enum import IntEnum

from rulesets.core.jitable import jitable

FIGURE_HEIGHT = 1.5
ROUTS_BELOW = 30
MORALE_LOST_WHEN_HIT = 10
MORALE_LOST_FOR_A_FRIEND = 20
FRIEND_WITHIN = 6.0
MORALE_RECOVERED = 10
TURNS_AWAY = 2
STANCE_STEP_MP = 1
STEALTH_MP = 1


class Stance(IntEnum):
    RUNNING = 0
    STANDING = 1
    KNEELING = 2
    PRONE = 3


class Cover(IntEnum):
    NONE = 0
    SOFT = 1
    HALF = 2
    FULL = 3


@jitable
def movement_points(run: int) -> int:
    return run // 10


@jitable
def inches_per_mp(stance: int) -> float:
    if stance == Stance.PRONE:
        return 0.25
    return 0.5 if stance == Stance.KNEELING else 1.0


@jitable
def stance_cost(stance: int, wanted: int) -> int:
    """Upright, kneeling and prone are one step apart, going down or getting up."""
    upright = Stance.STANDING.value
    return abs(max(wanted, upright) - max(stance, upright)) * STANCE_STEP_MP


@jitable
def stance_after(stance: int, has_moved: bool) -> int:
    """An upright unit is running if it has spent MP on moving this turn, and else standing."""
    if stance > Stance.STANDING:
        return stance
    return Stance.RUNNING.value if has_moved else Stance.STANDING.value


@jitable
def own_shot_modifier(stance: int) -> int:
    if stance == Stance.STANDING:
        return -10
    return 10 if stance == Stance.PRONE else 0


@jitable
def shot_at_modifier(stance: int) -> int:
    return -own_shot_modifier(stance)


@jitable
def cover_modifier(cover: int) -> int:
    if cover == Cover.HALF:
        return -20
    return -10 if cover == Cover.SOFT else 0


@jitable
def close_range_modifier(distance: float) -> int:
    if distance <= 1:
        return 30
    return 20 if distance <= 2 else 0


@jitable
def reach(weapon_range: float, height: float) -> float:
    """Only whole inches above the target count."""
    return weapon_range + max(0, int(height)) / 4


@jitable
def number_to_hit(
    marksmanship: int, mode: int, stance: int, target_stance: int, cover: int, distance: float
) -> int:
    """A d100 below this hits. It is at least 1, because 00 always hits a legal target."""
    stances = own_shot_modifier(stance) + shot_at_modifier(target_stance)
    needed = marksmanship + mode + stances + cover_modifier(cover) + close_range_modifier(distance)
    return min(100, max(1, needed))


@jitable
def armour_against(armour: int, piercing: int) -> int:
    return max(0, armour - piercing) if armour > 0 else 0


@jitable
def damage_of_hit(damage: int, armour: int, critical: bool) -> int:
    return max(0, (2 * damage if critical else damage) - armour)


@jitable
def spotting_radius(spot: int) -> float:
    return 1.5 * (spot // 10)


@jitable
def number_to_stay_hidden(stealth: int, summed_spot: int, half_cover: bool) -> int:
    """A d100 below this keeps a unit hidden inside its spotters' radii."""
    return min(100, max(0, stealth - summed_spot // 2 + (20 if half_cover else 0)))


@jitable
def starting_morale(roll: int, highest: int) -> int:
    return min(highest, (roll + 60 + 9) // 10 * 10)


@jitable
def morale_after_losing(morale: int, loss: int) -> int:
    return max(0, morale - loss)


@jitable
def routs(morale: int) -> bool:
    return morale < ROUTS_BELOW


@jitable
def turns_until_return(morale: int) -> int:
    """Counted from when a routed unit leaves the table."""
    recoveries = (ROUTS_BELOW - morale + MORALE_RECOVERED - 1) // MORALE_RECOVERED
    return max(0, recoveries) * TURNS_AWAY


@jitable
def morale_for_kill(level: int, officer: bool) -> int:
    return level * (20 if officer else 10)
