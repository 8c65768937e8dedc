import pytest

from tests.rulesets.at_table import chances, plan, side


def one(unit_type, **values):
    return side("polydice", {"type": unit_type, "values": values})


def test_a_targeting_token_on_the_table_helps_the_mortar():
    attack = plan("shot", one("Mortar"), one("Scout", token=1))
    assert attack.headline == "Roll 5 or less on 1d6"
    assert chances(attack)["kill"] == pytest.approx(5 / 6)


def test_a_sniper_that_is_hidden_and_ready_is_hit_on_3():
    attack = plan("shot", one("Sniper"), one("Sniper", hidden=1, ready=1))
    assert attack.headline == "Roll 3 or less on 1d4"


def test_aim_rolls_each_miss_again_and_armour_is_rolled_for_each_hit():
    attack = plan("shot", one("Grunt", aim=1), one("Grunt"), weapon="Rifle")
    verdict = attack.settle([[6, 7, 8], [1, 8, 1], [3, 5, 1]])
    assert verdict.text.endswith("2 hits for 4 damage.")


def test_the_higher_d12_chooses_the_initiative():
    assert plan("first", one("Grunt")).settle([[12], [3]]).text.startswith("Ours chooses")
