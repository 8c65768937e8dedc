"""The campaign rules, which are the same for every game."""

from bisect import bisect_right
from decimal import ROUND_FLOOR, Decimal
from enum import StrEnum

from campaigns.ledger.house_values import HouseValues
from rulesets.core.costs import COST_PLACES


class Outcome(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


class Fate(StrEnum):
    """What becomes of a unit that was taken out."""

    DEAD = "dead"
    INJURED = "lasting injury"
    RESTING = "misses the next battle"
    RECOVERED = "recovers"


def most_units(began_with: int, house: HouseValues) -> int:
    return began_with + began_with * house.growth // 100


def experience_for_battle(*, taken_out: bool, house: HouseValues) -> int:
    return house.experience_for_fighting + (0 if taken_out else house.experience_for_surviving)


def experience_for_kill(level: int, *, officer: bool, house: HouseValues) -> int:
    return level * house.experience_for_a_kill * (house.officer_kill_multiplier if officer else 1)


def level_for(experience: int, house: HouseValues) -> int:
    return 1 + bisect_right(house.levels, experience)


def next_level_at(level: int, house: HouseValues) -> int | None:
    return house.levels[level - 1] if level <= len(house.levels) else None


def points_for_level(points_per_level: int, *, officer: bool) -> int:
    """An officer or a leader gains twice as much."""
    return points_per_level * (2 if officer else 1)


def fate(roll: int, house: HouseValues) -> Fate:
    if roll < house.dead_below:
        return Fate.DEAD
    if roll < house.injured_below:
        return Fate.INJURED
    return Fate.RESTING if roll < house.resting_below else Fate.RECOVERED


def injury_table(house: HouseValues) -> list[tuple[str, Fate]]:
    """Each band of the d100, such as "10–29", with its fate."""
    starts = (0, house.dead_below, house.injured_below, house.resting_below)
    bands = zip(starts, (*starts[1:], 100), strict=True)
    return [(f"{low:02}–{end - 1:02}", fate(low, house)) for low, end in bands if low < end]


def closing_morale(morale: int, *, hurt: bool, outcome: Outcome, house: HouseValues) -> int:
    """For the games that do not play morale on the table."""
    lost = house.morale_lost_in_defeat if outcome is Outcome.LOSS else 0
    return morale - lost - (house.morale_lost_if_hurt if hurt else 0)


def morale_after_battle(closing: int, outcome: Outcome, house: HouseValues) -> int:
    won = house.morale_for_a_win if outcome is Outcome.WIN else 0
    return _held(closing + house.morale_regained + won, house)


def morale_after_rest(morale: int, house: HouseValues) -> int:
    return _held(morale + house.morale_for_resting, house)


def _held(morale: int, house: HouseValues) -> int:
    return min(house.highest_morale, max(house.lowest_morale, morale))


def is_shaken(morale: int, house: HouseValues) -> bool:
    return morale <= house.shaken_on


def income(budget: Decimal, outcome: Outcome, territories: int, house: HouseValues) -> Decimal:
    for_result = {
        Outcome.WIN: house.income_for_a_win,
        Outcome.DRAW: house.income_for_a_draw,
        Outcome.LOSS: house.income_for_a_loss,
    }
    return _percent(for_result[outcome] + territories * house.income_for_a_territory, budget)


def recruit_cost(price: Decimal, budget: Decimal, house: HouseValues) -> Decimal:
    return max(price, _percent(house.least_recruit_cost, budget))


def promotion_cost(budget: Decimal, house: HouseValues) -> Decimal:
    return _percent(house.promotion_cost, budget)


def sale_price(paid: Decimal, house: HouseValues) -> Decimal:
    return max(Decimal(0), _percent(house.resale, paid).to_integral_value(ROUND_FLOOR))


def league_points(wins: int, draws: int, house: HouseValues) -> int:
    return wins * house.points_for_a_win + draws * house.points_for_a_draw


def _percent(percent: int, amount: Decimal) -> Decimal:
    return round(amount * percent / 100, COST_PLACES)
