"""What counts as a unit, how many models it has, and correcting both."""

import pytest

from armybuilder.files import open_file
from armybuilder.rosters.corrections import Correction, corrected, lines_of
from rulesets.core.army import LONGEST_NAME
from rulesets.core.army_file import read_army, write_army
from rulesets.core.roll_call import roll_call
from tests.armybuilder.rosters.files import (
    army_of,
    as_xml,
    doctrine,
    force,
    pikemen,
    profile,
    rule,
    selection,
    sheets,
    shown,
    warband,
    warden,
)


def body(name):
    return [profile("Kreatur", name, Move="4", Toughness="3")]


def model(name, number=1, **more):
    return selection(name, type="model", number=number, **more)


@pytest.mark.parametrize(
    ("chosen", "is_unit"),
    [
        (selection("Band", type="unit"), True),
        (selection("Band", type="unit-group"), True),
        (selection("Band", selection("Crew", model("Rower"))), True),
        (selection("Toad", profiles=body("Toad")), True),
        (selection("Spell", profiles=[profile("Spell", "Mist", Range="6")]), False),
        (model("Stash", role="Configuration"), False),
        (model("Shrine", role="Army Composition"), False),
    ],
)
def test_a_unit_is_or_has_a_model_and_is_not_filed_as_configuration(chosen, is_unit):
    assert lines_of(army_of(chosen, warden()))[0].is_unit == is_unit


def test_where_nothing_looks_like_a_unit_all_but_the_configuration_is_one():
    assert [unit.label for unit in army_of(doctrine(), selection("Barge")).units] == ["Barge"]


@pytest.mark.parametrize(
    ("chosen", "models"),
    [
        (pikemen(7), 7),
        (model("Heron", 3), 3),
        (selection("Barge", selection("2 Cannons"), type="unit"), 1),
        (selection("Newts", selection("10 Newts", number=2), profiles=body("Newt")), 20),
        (selection("Scouts", selection("Scout w/ Sling", number=4), profiles=body("Scout")), 4),
        (model("Squad", selections=[model("Rower", 6)]), 6),
        (selection("Seer", model("Imp", 2, profiles=body("Imp")), profiles=body("Seer")), 3),
        (model("Knight", selections=[selection("Toad", profiles=body("Toad"))]), 1),
    ],
)
def test_models_are_counted_however_the_catalogue_entered_them(chosen, models):
    assert lines_of(army_of(chosen))[0].models == models


def test_nested_forces_give_their_units_and_their_rules():
    drums = [{"name": "Line", "rules": [rule("Drums", "March again.")]}]
    regiments = [force(unit, name="Regiment", categories=drums) for unit in (warden(), pikemen())]
    army = army_of(forces=[force(forces=regiments, profiles=[profile("Omen", "Crow", Roll="6")])])
    own = roll_call(army).army_sheet
    assert [unit.profile.force for unit in army.units] == ["Regiment", "Regiment 2"]
    assert [rule.name for rule in own.rules] == ["Drums"]
    assert (("Crow", "6"),) in [table.rows for table in own.tables]


def test_identical_units_stay_two_units_and_share_one_sheet():
    army = army_of(pikemen(id="first"), pikemen(id="second"))
    assert [(u.profile.selection_id, u.profile.entry_id) for u in army.units] == [
        ("first", "link::entry-Pikemen"),
        ("second", "link::entry-Pikemen"),
    ]
    assert len(roll_call(army).variants) == 1


def test_a_custom_name_is_shown_beside_the_name():
    spear = selection("Spear", customName="Thorn")
    (sheet,) = sheets(army_of(warden(customName="Old Reed", selections=[spear])))
    assert (sheet.title, sheet.subtitle) == ("Old Reed", "Warden · Leader")
    assert sheet.equipment == ("Spear “Thorn”",)


def test_custom_notes_are_read_as_an_element_or_an_attribute():
    as_attribute = as_xml(warband()).replace(b'id="id-Warden"', b'customNotes="Needs paint"')
    assert sheets(army_of(warden(customNotes="Needs paint")))[0].notes == "Needs paint"
    assert sheets(open_file(as_attribute))[0].notes == "Needs paint"


def test_what_is_too_long_for_a_column_is_shortened_and_kept_whole_in_the_notes():
    long, endless = "Very " * 60 + "long", "word " * 9000
    army = army_of(
        model(long, selections=[selection(f"{long}er", number=20_000)], rules=[rule("R", endless)]),
        name=long,
    )
    (sheet,) = sheets(army)
    assert max(len(army.name), len(sheet.title)) <= LONGEST_NAME
    assert long in army.notes
    assert [text in sheet.notes for text in (f"{long}er", "20,000")] == [True, True]
    assert long in army.units[0].notes
    assert sheet.rules[0].text == endless.strip()
    assert shown(read_army(write_army(army))) == shown(army)


def test_a_correction_changes_no_cost_and_can_be_taken_back():
    army = army_of(doctrine(), warden(customName="Old Reed"), pikemen())
    lines = lines_of(army)
    flipped = corrected(army, [Correction(line.id, not line.is_unit) for line in lines])
    assert ([unit.label for unit in flipped.units], flipped.costs) == (["Doctrine"], army.costs)
    assert corrected(flipped, [Correction(line.id, line.is_unit) for line in lines]) == army


def test_a_corrected_count_of_models_sets_the_units_counter():
    army = army_of(pikemen())
    (sheet,) = sheets(corrected(army, [Correction(army.units[0].id, models=8)]))
    assert (sheet.subtitle, sheet.tracks[0].start) == ("Line · 8 models", 8)
