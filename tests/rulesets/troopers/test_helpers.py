import pytest

from tests.rulesets.at_table import chances, plan, side


def one(unit_type, **values):
    return side("troopers", {"type": unit_type, "values": values})


@pytest.mark.parametrize(("trooper", "needed"), [("Rifleman", 5), ("Sniper", 4)])
def test_a_sniper_needs_one_less_at_long_range(trooper, needed):
    shot = plan("shot", one(trooper), one("Rifleman"), band="long")
    assert shot.headline == f"Roll {needed} or more"
    assert "1 hit" in shot.settle([[needed]]).text
    assert "0 hits" in shot.settle([[needed - 1]]).text


def test_a_sniper_with_3_damage_cannot_shoot():
    assert not plan("shot", one("Sniper", armour=1), one("Rifleman")).can_be_settled


def test_a_ram_destroys_a_trooper_with_3_damage_unless_it_dives_clear():
    ram = plan("shot", one("Tank"), one("Rifleman", armour=1), weapon="Ram")
    assert chances(ram)["kill"] == pytest.approx(2 / 3)
    assert [ram.settle([[roll]]).text.split(": ")[1] for roll in (4, 5)] == [
        "4 damage.",
        "it dives clear.",
    ]
