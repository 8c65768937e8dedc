from dataclasses import replace
from functools import cache

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets.core.attacks import attack_between_types, outcome_of
from rulesets.core.errors import GameError
from rulesets.quickscifi import ruleset
from rulesets.quickscifi.volleys import best_plan
from tests.rulesets.quickscifi.armies import marked, shot

SPECIALS = ["none", *ruleset.armory.equipment]


@cache
def oracle(bonuses):
    """Hits from dice with these bonuses, counting 6s and 5s apart as a player would."""
    faces = [
        (icepool.d6 + bonus).map(lambda score: icepool.Vector((int(score >= 6), int(score == 5))))
        for bonus in bonuses
    ]
    return sum(faces[1:], faces[0]).map(lambda count: count[0] + count[1] // 2, star=False)


def every_way(dice, highest=7):
    if not dice:
        yield ()
    for bonus in range(min(highest, dice - 1) + 1):
        yield from ((bonus, *rest) for rest in every_way(dice - bonus - 1, bonus))


def chance(outcome, key):
    return next(found.probability for found in outcome.chances if found.key == key)


def ask(key, **asked):
    question = next(found for found in ruleset.odds.questions if found.key == key)
    return question.answer(question.settings(**asked))


def test_six_dice_score_the_worked_hits():
    worked = [160 / 729, 296 / 729, 59 / 216, 1349 / 15552, 635 / 46656, 5 / 5184, 1 / 46656]
    assert shot().damage == pytest.approx(dict(enumerate(worked)))
    assert shot().kill == pytest.approx(1 / 46656)


@pytest.mark.parametrize("dice", range(1, 13))
def test_the_mean_follows_the_worked_formula(dice):
    assert shot(figures=dice).mean == pytest.approx(dice / 4 - (1 - (2 / 3) ** dice) / 4)


def test_giving_up_dice_never_raises_the_mean():
    for dice in range(1, 9):
        most = max(oracle(way).mean() for way in every_way(dice))
        assert shot(figures=dice).mean == pytest.approx(float(most))


def test_six_dice_with_five_given_up_make_one_hit_certain():
    answer = ask("giving-up-dice", dice=6, hits_needed=1)
    assert chance(answer, "best") == 1
    assert answer.notes == ("Give up 5: throw 1 die at +5.",)
    assert chance(shot(target_lost=5), "best") == 1


def test_five_figures_throw_one_die_at_monsters_in_cover():
    assert max(shot(figures=5, target_special="Monsters").damage) == 3
    assert max(shot(figures=5, target_special="monsters", cover="true").damage) == 1


@pytest.mark.parametrize(("lost", "sixths"), [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (11, 5)])
def test_pinning_grows_with_the_figures_lost(lost, sixths):
    assert chance(ask("pinning", figures_lost=lost), "pinned") == sixths / 6


@settings(derandomize=True, deadline=None, max_examples=120)
@given(
    st.none() | st.integers(1, 12),
    st.sampled_from(SPECIALS),
    st.sampled_from(SPECIALS),
    st.booleans(),
    st.integers(0, 3),
)
def test_a_shot_agrees_with_icepool(figures, special, target_special, cover, lost):
    strength = {"Horde": 12, "Special Tactics": 4}
    dice = (figures or strength.get(special, 6)) * (2 if special == "Rapid Fire" else 1)
    if cover or target_special == "Monsters":
        dice = -(-dice // 2)
    if cover and target_special == "Monsters":
        dice = max(1, dice // 2)
    hits, left = oracle((0,) * dice), strength.get(target_special, 6) - lost
    pinned = icepool.map(
        lambda hit, roll: hit < left and roll != 6 and roll - lost - hit <= 1, hits, icepool.d6
    )

    outcome = shot(
        figures=figures,
        special=special,
        target_special=target_special,
        cover=cover,
        target_lost=lost,
    )

    assert outcome.damage == pytest.approx({n: float(hits.probability(n)) for n in hits})
    assert outcome.kill == pytest.approx(float(hits.probability(">=", left)))
    expected = 0 if target_special == "Fearless" else float(pinned.probability(True))
    assert chance(outcome, "pinned") == pytest.approx(expected)


@pytest.mark.parametrize("dice", range(1, 13))
def test_no_way_of_giving_up_dice_beats_the_best_plan(dice):
    for needed in range(1, dice + 2):
        plan = best_plan(dice, needed)
        chances = {way: oracle(way).probability(">=", needed) for way in every_way(dice)}
        assert chances[plan.bonuses] == max(chances.values())
        assert plan.chance == pytest.approx(float(chances[plan.bonuses]))


def test_a_round_of_melee_agrees_with_icepool():
    lead = oracle((0,) * 8).clip(0, 2) - oracle((0,) * 2)
    answer = ask("melee", figures=4, cavalry=True, enemy_figures=2)
    expected = [float(lead.probability(comparison, 0)) for comparison in (">", "==", "<")]
    assert [found.probability for found in answer.chances] == pytest.approx(expected)


def test_smart_munitions_are_halved_once_for_a_target_unseen_and_in_cover():
    assert max(shot("Heavy+Smart Munitions", unseen=True, cover=True).damage) == 3


def test_a_units_own_special_counts_unless_a_setting_replaces_it():
    own = {"name": "Gatling", "kind": "special", "price": 0, "profile": {"double_dice": True}}
    gunners = {"type": "Light", "equipment": [own]}
    assert max(shot(gunners).damage) == 12
    assert max(shot(gunners, special="none").damage) == 6


def test_a_setting_can_name_a_special_from_a_players_own_armory():
    own = replace(ruleset.armory.item("Rapid Fire"), name="Gatling")
    armory = replace(ruleset.armory, entries=(*ruleset.armory.entries, own))
    attack = attack_between_types(armory, "Light", "Light")
    assert "Gatling" in ruleset.odds.choices(attack)["special"]
    assert max(outcome_of("quickscifi", attack, {"special": "gatling"}).damage) == 12


def test_campaign_marks_change_the_odds():
    assert max(shot(marked("Light", dice=-1)).damage) == 5
    assert shot(target=marked("Light", figures=1)).kill == 0
    assert chance(shot(target=marked("Light", nerve=1)), "pinned") < chance(shot(), "pinned")


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"special": "Lasers"}, "Smart Munitions or Monsters"),
        ({"figures": 0}, "from 1 to 24"),
        ({"target_lost": 6}, "from 0 to 5"),
        ({"unseen": True}, "Smart Munitions"),
    ],
)
def test_a_bad_setting_is_told_what_is_allowed(setting, words):
    with pytest.raises(GameError, match=words):
        shot(**setting)


@pytest.mark.parametrize("spelling", ["Rapid Fire", "rapid-fire", "rapid_fire"])
def test_a_specials_words_may_be_joined_as_on_a_command_line(spelling):
    attack = attack_between_types(ruleset.armory, "Medium", "Medium")
    assert max(outcome_of("quickscifi", attack, {"special": spelling}).damage) == 12
