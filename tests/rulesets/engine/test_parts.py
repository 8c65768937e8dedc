"""Dice, records, seats and winning."""

from collections import Counter

import pytest
from scipy.stats import chisquare

from rulesets.engine.dice import key_of, new_dice, reseed, roll, shuffle
from rulesets.engine.match import (
    DRAW,
    UNDECIDED,
    Combatant,
    Match,
    last_army_standing,
    most_health_left,
    seat_of,
    take_seats,
    wound,
)
from rulesets.engine.records import Record, record, rows


def units_of(*units):
    fields = ("army", "health", "full_health")
    return rows(Combatant, (dict(zip(fields, unit, strict=True)) for unit in units))


def test_the_first_rolls_of_neighbouring_battles_are_independent():
    dice, key, firsts = new_dice(), key_of(0), []
    for number in range(3000):
        reseed(dice, key, number)
        firsts.append(roll(dice, 6))

    pairs = Counter(zip(firsts[::2], firsts[1::2], strict=True))

    assert set(firsts) == {1, 2, 3, 4, 5, 6}
    assert len(pairs) == 36
    assert chisquare(list(pairs.values())).pvalue > 0.001


def test_a_shuffle_gives_every_order_alike_and_leaves_the_rest():
    dice, orders = new_dice(), Counter()
    for _ in range(1200):
        cards = [0, 1, 2, 3]
        shuffle(dice, cards, 3)
        orders[tuple(cards)] += 1

    assert [order[3] for order in orders] == [3] * 6
    assert chisquare(list(orders.values())).pvalue > 0.001


@pytest.mark.parametrize("armies", [2, 3, 4])
def test_each_army_goes_first_once_from_each_seat(armies):
    match, starts = record(Match, armies=armies), set()
    for number in range(5, 5 + armies**2):
        take_seats(match, number)
        starts.add((match.first_player, seat_of(match, match.first_player)))

    assert len(starts) == armies**2


def test_only_health_taken_from_an_enemy_is_credited():
    attacker, friend, enemy = units_of((0, 5, 5), (0, 2, 2), (1, 3, 3))

    lost = [wound(attacker, target, 9) for target in (friend, enemy, enemy)]

    assert lost == [2, 3, 0]
    assert (attacker.damage_dealt, attacker.kills) == (3, 1)


@pytest.mark.parametrize(
    ("units", "standing", "healthiest"),
    [
        ([(0, 9, 30), (1, 2, 4)], UNDECIDED, 1),
        ([(0, 1, 3), (1, 2, 6)], UNDECIDED, DRAW),
        ([(0, 1, 3), (1, 2, 6), (2, 1, 2)], UNDECIDED, 2),
        ([(0, 1, 9), (1, 0, 6)], 0, 0),
        ([(0, 0, 3), (1, 0, 6)], DRAW, DRAW),
    ],
)
def test_the_last_army_wins_or_else_the_largest_share_of_health(units, standing, healthiest):
    assert last_army_standing(units_of(*units)) == standing
    assert most_health_left(record(Match, armies=len(units)), units_of(*units)) == healthiest


def test_a_field_that_is_misspelt_or_that_numpy_would_hide_is_refused():
    class Base(Record):
        size: int

    with pytest.raises(TypeError, match="no field called helth"):
        record(Combatant, helth=1)
    with pytest.raises(TypeError, match=r"hide Base\.size"):
        record(Base)
