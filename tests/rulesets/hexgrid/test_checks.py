from collections import Counter

import pytest

from rulesets.core.building import bought, enlisted, equipped, new_army, recruit
from rulesets.core.checks import match_problems, pairing_problems, problems
from rulesets.core.errors import GameError
from rulesets.core.samples import samples
from rulesets.hexgrid import ruleset
from tests.rulesets.hexgrid.armies import army, unit

ARMORY = ruleset.armory


def costing(points, units=8):
    rest = {"type": "Line Troopers", "price": 100, "count": units - 1}
    return army({"type": "Line Troopers", "price": points - 100 * (units - 1)}, rest)


@pytest.mark.parametrize(("points", "legal"), [(1000, True), (950, True), (949, False)])
def test_armies_are_within_five_percent_of_the_larger(points, legal):
    assert (match_problems(costing(1000), costing(points)) == []) is legal
    assert (match_problems(costing(points), costing(1000)) == []) is legal


@pytest.mark.parametrize(("units", "legal"), [(8, True), (7, True), (6, False)])
def test_armies_are_within_one_unit(units, legal):
    assert (match_problems(costing(1000), costing(1000, units)) == []) is legal
    assert (match_problems(costing(1000, units), costing(1000)) == []) is legal


def test_a_leader_counts_as_a_unit():
    led = army({"type": "Marshal", "count": 2, "price": 0}, "Line Troopers")
    [problem] = pairing_problems(led, army("Line Troopers"))
    assert "has 3 units" in problem


def test_the_samples_are_a_legal_match_of_different_factions():
    first, second = samples("hexgrid")
    assert match_problems(first, second) == []
    assert first.units[0].profile.faction != second.units[0].profile.faction


def test_three_factions_each_have_six_types_a_leader_and_a_large_model():
    types = [entry.profile for entry in ARMORY.unit_types.values()]
    sizes = Counter(stats.faction for stats in types)
    assert len(sizes) == 3
    assert min(sizes.values()) >= 6
    assert {stats.faction for stats in types if stats.leader} == set(sizes)
    assert {stats.faction for stats in types if stats.large} == set(sizes)


def test_the_budget_buys_about_eight_units():
    prices = [entry.price for entry in ARMORY.unit_types.values()]
    assert 7 <= ARMORY.house_values.budget * len(prices) / sum(prices) <= 9


@pytest.mark.parametrize("entry", ARMORY.unit_types.values(), ids=lambda entry: entry.name)
def test_a_unit_is_legal_as_it_comes_and_with_all_that_it_is_offered(entry):
    bare = loaded = recruit(ARMORY, entry)
    for item in ARMORY.equipment.values():
        if ruleset.offers(item, loaded):
            loaded = equipped(ruleset, loaded, bought(ruleset, item))
    assert len(loaded.items) > len(bare.items)
    assert problems(enlisted(new_army(ARMORY, "Test"), bare, loaded)) == []


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"standard_equipment": ["Service rifle"]}, "has no abilities"),
        ({"equipment": ["Brace", "Smoke", "Sprint"]}, "has 4 abilities"),
        ({"equipment": ["Take aim"]}, "Take aim 2 times"),
        ({"equipment": ["Regrowth"]}, "only for units of the Verdigris Brood"),
        ({"equipment": ["Relic blade"]}, "only for leaders"),
        ({"equipment": ["Rocket tubes"]}, "at most 3 models"),
        ({"equipment": ["Battle cannon"]}, "units that come with it"),
    ],
)
def test_a_loadout_that_breaks_a_rule_is_named(keys, words):
    [problem] = problems(army({"type": "Line Troopers", **keys}))
    assert words in problem


def test_factions_mix_only_as_allies():
    [problem] = problems(army("Line Troopers", "Reavers"))
    assert "Iron Concord and Ashwalkers" in problem
    assert problems(army("Line Troopers", "Reavers", options={"allies": True})) == []


def test_a_unit_type_without_a_faction_joins_any_army():
    assert problems(army("Line Troopers", {"type": "Reavers", "profile": {"faction": ""}})) == []


def test_the_first_unit_settles_which_faction_the_builder_offers():
    reavers = ARMORY.unit_type("Reavers")
    assert ruleset.recruits(reavers, army())
    assert ruleset.recruits(reavers, army("War Rig"))
    assert not ruleset.recruits(reavers, army("Marshal"))


@pytest.mark.parametrize("profile", [{"leader": True}, {"footprint": 3}])
def test_leaders_and_large_models_are_single_models(profile):
    with pytest.raises(GameError, match="Set models"):
        unit("Line Troopers", profile=profile)


def test_leaders_with_nobody_to_lead_are_legal_but_unwise():
    assert problems(army("Marshal")) == []
    assert "more leaders" in next(iter(ruleset.advice(army("Marshal"))))
