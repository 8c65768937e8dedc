from dataclasses import replace

import pytest

from armybuilder.rosters.corrections import Correction, corrected, lines_of
from armybuilder.rosters.matching import continuing, corrected_like, pairs_from, propose
from rulesets.core.errors import GameError
from rulesets.imported.profiles import models_in
from tests.armybuilder.rosters.files import army_of, doctrine, pikemen, selection, warden


def matched(old, new):
    """For each newer unit, the place of the older one that it continues."""
    old, new = army_of(*old).units, army_of(*new).units
    places = {unit.id: place for place, unit in enumerate(old)}
    pairs = {match.new: places[match.old] for match in propose(old, new)}
    return [pairs.get(unit.id) for unit in new]


def test_a_selection_is_followed_through_a_change_of_order_and_size():
    old = [pikemen(id="a"), pikemen(id="b")]
    assert matched(old, [pikemen(9, id="b"), pikemen(id="c"), pikemen(2, id="a")]) == [1, None, 0]


def test_a_name_is_followed_even_when_the_unit_changes_its_kind():
    assert matched([pikemen(customName="Reed")], [pikemen(), warden(customName="reed")]) == [
        None,
        0,
    ]


def test_units_with_different_names_are_different_units():
    assert matched([pikemen(id="a", customName="Reed")], [pikemen(id="b", customName="Rush")]) == [
        None
    ]


def test_in_a_rebuilt_list_units_of_one_kind_pair_off_by_their_equipment():
    old = [pikemen(5, id="a"), pikemen(10, id="b")]
    assert matched(old, [pikemen(10, id="x"), pikemen(6, id="y")]) == [1, 0]


def test_a_catalogue_may_change_either_an_entrys_name_or_its_id():
    renamed = pikemen(id="x", name="Pike Block", entryId="other::entry-Pikemen")
    assert matched([pikemen(), warden()], [warden(id="y", entryId="new"), renamed]) == [1, 0]


def test_an_id_that_another_kind_of_unit_happens_to_have_means_nothing():
    assert matched([pikemen(id="1")], [warden(id="1")]) == [None]


def test_a_unit_cannot_continue_as_two():
    old, new = army_of(warden()).units, army_of(warden(), pikemen()).units
    with pytest.raises(GameError, match="Warden can continue as only one unit"):
        pairs_from(old, new, {unit.id: old[0].id for unit in new})


def test_what_the_player_corrected_is_corrected_in_the_newer_list_too():
    old = army_of(selection("Shrine"), warden())
    old = corrected(old, [Correction(lines_of(old)[0].id, is_unit=True)])
    new = corrected_like(old, army_of(doctrine(), selection("Shrine"), warden()))
    assert [unit.label for unit in new.units] == ["Shrine", "Warden"]


@pytest.mark.parametrize(("count", "models"), [(5, 6), (10, 10)])
def test_a_corrected_count_lasts_until_the_unit_changes_size(count, models):
    army = army_of(pikemen(5))
    (old,) = corrected(army, [Correction(army.units[0].id, models=6)]).units
    assert models_in(continuing(old, army_of(pikemen(count)).units[0])) == models


@pytest.mark.parametrize(("in_list", "name"), [("Reed", "Captain Reed"), ("Rush", "Rush")])
def test_a_name_given_in_muster_lasts_until_the_list_gives_another(in_list, name):
    old = replace(army_of(warden(customName="Reed")).units[0], name="Captain Reed")
    assert continuing(old, army_of(warden(customName=in_list)).units[0]).name == name
