"""The arithmetic of Quick Sci Fi, shared by sheets, odds and battles."""

from rulesets.core.jitable import jitable

MOST_FIGURES = 24
MOST_DICE = 2 * MOST_FIGURES
CERTAIN_BONUS = 5
"""A die with this much added cannot miss."""
MELEE_WITHIN = 1.0
MELEE_ROUNDS = 2
RANGE_LOST_PER_INCH_OF_COVER = 2.0


@jitable
def halved(amount: int, times: int = 1) -> int:
    """The first halving rounds up and later ones down, never below one."""
    for halving in range(times):
        amount = (amount + 1) // 2 if halving == 0 else amount // 2
    return max(1, amount)


@jitable
def dice_pool(figures: int, double_dice: bool, extra_dice: int) -> int:
    """What a unit has to share among its targets, before any halving."""
    return min(MOST_DICE, max(1, figures * (2 if double_dice else 1) + extra_dice))


@jitable
def dice_thrown(share: int, obscured: bool, hard_to_hit: bool) -> int:
    """A target that is in cover or unseen is obscured, and being both halves the dice only once."""
    return halved(share, int(obscured) + int(hard_to_hit))


@jitable
def half_hits(score: int) -> int:
    """A 6 or better is a whole hit, and a 5 is half of a pair."""
    return min(2, max(0, score - 4))


@jitable
def whole_hits(halves: int) -> int:
    return halves // 2


@jitable
def range_through_cover(full_range: float, inches_of_cover: float, guided: bool) -> float:
    if guided:
        return full_range
    return full_range - RANGE_LOST_PER_INCH_OF_COVER * inches_of_cover


@jitable
def is_pinned(roll: int, figures_lost: int, nerve: int) -> bool:
    """`nerve` is what a campaign adds to the roll."""
    return roll == 1 or (roll < 6 and roll - figures_lost + nerve <= 1)


@jitable
def pinning_rolls(figures_lost: int, nerve: int) -> int:
    """How many faces of the morale die pin the unit."""
    faces = 0
    for roll in range(1, 7):
        faces += is_pinned(roll, figures_lost, nerve)
    return faces


@jitable
def melee_dice(figures: int, cavalry: bool) -> int:
    return figures * (2 if cavalry else 1)


@jitable
def breaking_point(starting_hits: int) -> int:
    """The losses at which an army is beaten."""
    return halved(starting_hits)


def most_specials(units: int) -> int:
    return halved(units) if units else 0
