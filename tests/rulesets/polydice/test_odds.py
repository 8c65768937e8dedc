from dataclasses import replace

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulesets.core.army import Item
from rulesets.core.attacks import attack_between, attack_between_types, outcome_of
from rulesets.core.errors import GameError
from rulesets.polydice.profiles import DICE, UnitType, Weapon
from tests.rulesets.polydice.armies import ARMORY, unit_of


def odds(attacker, target, weapon="", **settings):
    return outcome_of("polydice", attack_between_types(ARMORY, attacker, target, weapon), settings)


@pytest.mark.parametrize(
    ("attacker", "target", "settings", "kill"),
    [
        ("Grunt", "Grunt", {}, 1269 / 4096),
        ("Mortar", "Scout", {}, 1 / 2),
        ("Mortar", "Scout", {"token": "true"}, 5 / 6),
        ("Sniper", "Sniper", {"hidden": True, "ready": True}, 3 / 4),
        ("Medic", "Sniper", {"uses": 2}, 49 / 256),
        ("Sniper", "Mortar", {}, 1),
    ],
)
def test_the_chance_to_kill_is_as_worked_out_on_paper(attacker, target, settings, kill):
    assert odds(attacker, target, **settings).kill == pytest.approx(kill, abs=1e-12)


def test_a_rifle_does_27_eighths_to_a_grunt_on_average():
    assert odds("Grunt", "Grunt", "rifle").mean == pytest.approx(27 / 8)


def test_a_token_is_of_no_use_to_infantry_and_the_answer_says_so():
    with_token = odds("Grunt", "Scout", token=True)

    assert with_token.damage == odds("Grunt", "Scout").damage
    assert "only Artillery" in with_token.notes[-1]


def test_only_a_quick_weapon_can_be_used_twice():
    with pytest.raises(GameError, match="Rifle is not Quick"):
        odds("Grunt", "Grunt", uses=2)
    with pytest.raises(GameError, match="from 1 to 2"):
        odds("Medic", "Grunt", uses=3)


def test_upgrades_count_on_both_sides():
    attack = attack_between(ARMORY, unit_of("Grunt", "Optics"), unit_of("Grunt", "Camouflage"))

    assert outcome_of("polydice", attack, {}).chances[0].probability == pytest.approx(5 / 6)


@given(
    weapon=st.builds(
        Weapon,
        acc=st.sampled_from(DICE),
        spd=st.integers(1, 5),
        dmg=st.integers(1, 9),
        traits=st.just(("Quick",)),
    ),
    target=st.builds(
        UnitType,
        hp=st.integers(1, 12),
        mov=st.just(5),
        eva=st.integers(1, 12),
        arm=st.sampled_from([None, *DICE]),
    ),
    flags=st.fixed_dictionaries(dict.fromkeys(["aim", "ready", "hidden", "token"], st.booleans())),
    uses=st.integers(1, 2),
)
def test_the_odds_of_any_weapon_agree_with_icepool(weapon, target, flags, uses):
    gun = replace(unit_of("Mortar"), items=(Item(name="Own", kind="weapon", profile=weapon),))
    attack = attack_between(ARMORY, gun, replace(unit_of("Grunt"), profile=target))
    eva = (min(target.eva, 4) if flags["hidden"] else target.eva) - flags["ready"]
    hit = icepool.d(min(weapon.acc, 6) if flags["token"] else weapon.acc) <= eva
    if flags["aim"]:
        hit = hit | hit
    armour = icepool.d(target.arm) if target.arm else icepool.Die([0])
    hurt = armour.map(lambda roll: min(weapon.dmg, max(0, 2 * weapon.dmg - roll)))
    total = (weapon.spd * uses) @ hit.if_else(hurt, 0)

    outcome = outcome_of("polydice", attack, {**flags, "uses": uses})

    expected = {amount: float(total.probability(amount)) for amount in total if total[amount]}
    assert outcome.damage == pytest.approx(expected)
    assert outcome.kill == pytest.approx(float(total.probability(">=", target.hp)))
