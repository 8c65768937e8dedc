from rulesets.core.samples import sample
from rulesets.hexgrid.squad import squad
from tests.rulesets.at_table import plan, side

UNIT = next(unit for unit in sample("hexgrid/1").units if squad(unit).models > 2)
VALUES = squad(UNIT)
WEAPON = next(iter(VALUES.weapons.values()))


def one(**values):
    return side("hexgrid", {"type": UNIT.type, "values": values})


def test_only_the_models_that_are_left_attack():
    attack = plan("shot", one(health=VALUES.health_per_model + 1), one())
    assert attack.throws[0].count == 2 * WEAPON.attacks


def test_a_partly_hidden_target_needs_one_more():
    assert plan("shot", one(), one(), obscured=True).headline == f"Roll {WEAPON.hit + 1} or more"


def test_three_of_five_hits_shot_into_a_melee_fall_on_the_enemy():
    verdict = plan("shot", one(), one(), into_melee=True).settle([[6, 6, 6, 6, 6, 1]])
    assert "5 hits" in verdict.text
    assert verdict.text.endswith("The enemy takes 3 of them.")
