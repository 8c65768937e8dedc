from dataclasses import replace

from rulesets.core.roll_call import entry_sheet, roll_call, unit_sheet
from rulesets.core.samples import samples
from rulesets.core.shapes import Label
from rulesets.core.sheets import Role
from rulesets.troopers import ruleset
from tests.rulesets.troopers.armies import army_of, marked, own_weapon


def sheet_of(entry, **rest):
    army = army_of(entry, **rest)
    return unit_sheet(army.units[0], army)


def test_the_troopers_share_one_card_and_each_vehicle_has_its_own():
    army = army_of({"type": "Rifleman", "count": 6}, "Sniper", {"type": "Tank", "count": 2})
    assert [card.title for card in roll_call(army).unit_cards] == ["Troopers", "Tank 8", "Tank 9"]


def test_an_army_without_troopers_has_no_card_for_them():
    assert [card.title for card in roll_call(army_of("Flyer")).unit_cards] == ["Flyer 1"]


def test_the_unit_card_shows_each_types_resource_at_each_level_of_damage():
    table = roll_call(army_of("Rifleman", "Bomber", "Rifleman")).unit_cards[0].tables[0]
    assert table.columns == ("Damage", "0", "1", "2", "3", "4")
    assert table.rows == (
        ("Rifleman", "4", "3", "2", "1", "×"),
        ("Bomber", "4", "3", "2", "1", "×"),
    )


def test_the_unit_card_names_every_trooper():
    army = samples("troopers")[0]
    roll = " ".join(rule.text for rule in roll_call(army).unit_cards[0].rules)
    for unit in army.units:
        assert (f"#{unit.number} {unit.name}".strip() in roll) == unit.profile.is_trooper


def test_a_veteran_has_its_own_line_on_the_unit_card():
    army = army_of({"type": "Rifleman", "count": 3})
    army = replace(army, units=(*army.units[:2], marked(army.units[2], armour=1)))
    assert roll_call(army).unit_cards[0].tables[0].rows == (
        ("Rifleman 1, 2", "4", "3", "2", "1", "×", "×"),
        ("Rifleman 3", "4", "4", "3", "2", "1", "×"),
    )


def test_a_vehicles_sheet_has_three_bands_of_falling_resource():
    table = sheet_of({"type": "Tank", "profile": {"armour": 10, "resource": [6, 4, 2]}}).tables[0]
    assert table.columns == ("Damage", "0–3", "4–6", "7–9")
    assert table.rows == (("Armour left", "10–7", "6–4", "3–1"), ("Resource", "6", "4", "2"))


def test_a_players_own_weapon_and_house_rolls_are_on_the_sheet():
    tank = {"type": "Tank", "equipment": [own_weapon(to_hit=1, vehicle_damage=7)]}
    sheet = sheet_of(tank, house_values={"long_range_roll": 6})
    assert sheet.tables[1].rows[-1] == ("Zapper", "1", "1", "4/8/12", "2/3/5", "1/7")


def test_the_armour_track_shows_the_resource_that_is_left():
    (track,) = sheet_of("Sniper").tracks
    assert (track.role, track.start, track.lowest) == (Role.HEALTH, 4, 0)
    assert {(t.lowest, t.highest): t.label for t in track.thresholds} == {
        (4, 4): "Resource 4",
        (3, 3): "Resource 3",
        (2, 2): "Resource 2",
        (1, 1): "Resource 1: cannot fire Sniper rifle",
        (0, 0): "Destroyed",
    }


def test_an_armour_counter_has_a_number_for_each_point():
    (counter,) = ruleset.counters(army_of({"type": "Sniper", "number": 12}))
    labels = [shape.text for shape in counter.shapes if isinstance(shape, Label)]
    assert labels == ["1", "2", "3", "4", "12", "Sniper"]


def test_the_quick_play_card_has_the_ram_table():
    ram = ruleset.reference(army_of())[1]
    assert (ram.title, ram.rows) == ("Ram", (("Damage", "1", "2", "3", "4", "–", "–"),))


def test_every_armory_entry_has_a_sheet_with_a_table():
    armory = ruleset.armory
    for entry in armory.entries:
        sheet = entry_sheet(ruleset, entry, armory.house_values)
        assert sheet.title == entry.name
        assert sheet.tables[0].rows
