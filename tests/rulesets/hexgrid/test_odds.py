import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d6

from rulesets.core.attacks import attack_between, attack_between_types, outcome_of
from rulesets.core.errors import GameError
from rulesets.hexgrid import rules, ruleset
from tests.rulesets.hexgrid.armies import ability, unit, weapon


def outcome(gun, target=None, equipment=(), **situation):
    attacker = unit(standard_equipment=[weapon(**gun), *equipment])
    attack = attack_between(ruleset.armory, attacker, target or unit())
    return outcome_of("hexgrid", attack, situation)


def between(attacker, target, **situation):
    attack = attack_between_types(ruleset.armory, attacker, target)
    return outcome_of("hexgrid", attack, situation)


def test_hit_4_with_ap_1_gets_through_a_partly_hidden_defence_3_two_times_in_nine():
    gun = {"range": 10, "attacks": 1, "hit": 4, "ap": 1}
    found = outcome(gun, unit(profile={"defence": 3}), models=1, obscured=True)
    assert found.damage == pytest.approx({0: 7 / 9, 1: 2 / 9})


def test_five_hits_shot_into_a_melee_put_three_on_the_enemy():
    assert rules.hits_on_the_enemy(5) == 3


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    gun=st.fixed_dictionaries(
        {
            "range": st.sampled_from([0, 8]),
            "attacks": st.integers(1, 3),
            "hit": st.integers(2, 6),
            "ap": st.integers(0, 6),
            "damage": st.integers(1, 4),
        }
    ),
    stats=st.fixed_dictionaries(
        {"defence": st.integers(0, 6), "health": st.integers(1, 3), "models": st.integers(1, 4)}
    ),
    situation=st.fixed_dictionaries(
        {
            "models": st.integers(1, 5),
            "obscured": st.booleans(),
            "attacker_in_fortress": st.booleans(),
            "target_in_fortress": st.booleans(),
            "into_melee": st.booleans(),
        }
    ),
)
def test_the_odds_agree_with_icepool(gun, stats, situation):
    shooting = gun["range"] > 0
    penalties = situation["obscured"] + situation["target_in_fortress"]
    modifier = shooting * (situation["attacker_in_fortress"] - penalties)
    hit = d6.map(lambda roll: int(roll == 6 or (roll > 1 and roll + modifier >= gun["hit"])))
    hits = (situation["models"] * gun["attacks"]) @ hit
    if shooting and situation["into_melee"]:
        hits = hits.map(lambda count: len(range(count)[::2]))
    damage = hits @ d6.map(lambda roll: gun["damage"] * (roll > stats["defence"] - gun["ap"]))

    found = outcome(gun, unit(profile=stats), **situation)

    assert found.damage == pytest.approx({n: float(damage.probability(n)) for n in damage})
    health = stats["health"] * stats["models"]
    assert found.kill == pytest.approx(float(damage.probability(">=", health)))


def test_melee_takes_up_the_units_melee_weapon_and_ignores_cover():
    gun, axe = {"range": 9, "attacks": 1, "hit": 6}, weapon("Axe", range=0, attacks=3, hit=3)
    target = unit(profile={"defence": 1})
    fought = outcome(gun, target, [axe], melee="true", models=4)
    assert fought.mean == pytest.approx(4 * 3 * (4 / 6) * (5 / 6))
    covered = outcome(
        gun, target, [axe], melee=True, models=4, obscured=True, target_in_fortress=True
    )
    assert covered.damage == fought.damage


def test_a_unit_without_a_melee_weapon_has_no_melee_odds():
    with pytest.raises(GameError, match="no melee weapon"):
        outcome({"range": 10, "attacks": 1, "hit": 4}, melee=True)


def test_abilities_count_only_when_paid_for_and_only_in_their_kind_of_attack():
    gun = {"range": 10, "attacks": 1, "hit": 4}
    aids = [ability(to_hit=1, ap=1, ignores_cover=True), "Fury"]
    target = unit(profile={"defence": 2}, equipment=["Brace", "Smoke"])

    def mean(**paid):
        return outcome(gun, target, aids, models=1, obscured=True, **paid).mean

    assert mean() == pytest.approx(2 / 6 * 4 / 6)
    assert mean(attacker_abilities=True) == pytest.approx(4 / 6 * 5 / 6)
    assert mean(target_abilities=True) == pytest.approx(1 / 6 * 3 / 6)


def test_the_most_dice_that_a_profile_allows_still_add_up_to_one():
    gun = {"range": 40, "attacks": 12, "hit": 2, "damage": 20}
    aids = [ability(f"Aid {number}", attacks=3) for number in range(30)]
    found = outcome(gun, None, aids, models=12, attacker_abilities=True, into_melee=True)
    assert sum(found.damage.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("situation", "words"), [({"models": 0}, "from 1 to 12"), ({"cover": 1}, "obscured")]
)
def test_a_bad_setting_is_told_what_is_allowed(situation, words):
    with pytest.raises(GameError, match=words):
        between("Reavers", "Outriders", **situation)
