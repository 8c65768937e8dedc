import pytest

from rulesets.percentile import rules
from rulesets.percentile.rules import Stance


@pytest.mark.parametrize(
    ("stance", "distance"), [(Stance.RUNNING, 6), (Stance.KNEELING, 2.5), (Stance.PRONE, 1)]
)
def test_run_67_moves_six_inches_upright_and_less_after_getting_down(stance, distance):
    left = rules.movement_points(67) - rules.stance_cost(Stance.STANDING, stance)
    assert left * rules.inches_per_mp(stance) == distance


def test_getting_up_costs_one_mp_a_step():
    assert rules.stance_cost(Stance.PRONE, Stance.KNEELING) == 1
    assert rules.stance_cost(Stance.PRONE, Stance.RUNNING) == 2
    assert rules.stance_cost(Stance.STANDING, Stance.RUNNING) == 0


def test_spot_55_gives_a_radius_of_seven_and_a_half_inches():
    assert rules.spotting_radius(55) == 7.5


@pytest.mark.parametrize(("height", "reach"), [(4, 25), (4.9, 25), (0.9, 24), (-4, 24)])
def test_only_whole_inches_above_the_target_add_to_range(height, reach):
    assert rules.reach(24, height) == reach


def test_killing_a_level_3_officer_gives_60_morale():
    assert rules.morale_for_kill(3, True) == 60
    assert rules.morale_for_kill(3, False) == 30


def test_a_unit_routs_below_30_and_not_on_it():
    assert rules.routs(29)
    assert not rules.routs(30)


@pytest.mark.parametrize(("morale", "turns"), [(30, 0), (29, 2), (20, 2), (19, 4), (0, 6)])
def test_a_routed_unit_stays_away_two_turns_for_each_ten_it_lacks(morale, turns):
    assert rules.turns_until_return(morale) == turns


def test_a_roll_of_35_starts_a_unit_on_100_or_on_its_campaign_morale():
    assert rules.starting_morale(35, 100) == 100
    assert rules.starting_morale(35, 60) == 60
