from dataclasses import replace

from rulesets.core.army import Mark, Record
from rulesets.core.attacks import attack_between, outcome_of
from rulesets.polydice import ruleset
from rulesets.polydice.fighter import STATS, fighter
from tests.rulesets.polydice.armies import ARMORY, army_of, marked, unit_of

career = ruleset.career


def test_a_unit_runs_out_of_advances_only_after_a_leaders_ten():
    army, taken = army_of("Sergeant"), []
    while offered := career.advances(marked(army.units[0], *taken), army):
        taken.append(offered[0])

    best = fighter(marked(army.units[0], *taken))
    assert len(taken) == 13
    assert (best.hp, best.mov, best.eva, best.arm) == (9, 8, 4, 10)
    assert [(weapon.acc, weapon.dmg) for _, weapon in best.weapons] == [(6, 4)]


def test_the_rules_page_lists_the_advances_that_are_offered():
    army = army_of("Grunt")
    table = ruleset.rulebook.sections[-1].tables[0]

    offered = [(mark.name, mark.effect) for mark in career.advances(army.units[0], army)]
    assert offered == [(name, f"{effect}.") for name, effect, _ in table.rows]


def test_what_would_change_nothing_is_neither_offered_nor_suffered():
    army = army_of("Sniper", "Mortar")

    assert "Dead shot" not in [mark.name for mark in career.advances(army.units[0], army)]
    assert "Limp" not in [mark.name for mark in career.injuries(army.units[1])]


def test_a_shaken_unit_is_easier_to_hit():
    shaken = replace(unit_of("Grunt"), record=Record(shaken=career.shaken))

    outcome = outcome_of("polydice", attack_between(ARMORY, unit_of("Grunt"), shaken), {})

    assert outcome.chances[0].probability == 7 / 8


def test_no_heap_of_injuries_takes_a_stat_out_of_bounds():
    ruin = Mark("Ruin", changes=tuple((stat, -99) for stat in [*STATS, "luck"]))

    values = fighter(marked(unit_of("Sergeant"), ruin))

    assert (values.hp, values.mov, values.eva, values.arm) == (1, 1, 1, None)
    assert [(weapon.acc, weapon.dmg) for _, weapon in values.weapons] == [(4, 1)]


def test_a_promoted_unit_is_a_leader_that_gives_orders():
    promoted = replace(unit_of("Grunt"), officer=True, record=Record(level=3))

    assert career.is_officer(promoted)
    assert career.is_officer(unit_of("Sergeant"))
    assert not career.is_officer(unit_of("Grunt"))
    assert fighter(promoted).abilities == ("Orders",)
