"""What someone who adds a game is told about a mistake in its Armory."""

from decimal import Decimal

import pytest

from rulesets.core.errors import GameError
from tests.rulesets.duel import Duel

ARMORY = (Duel().folder / "armory.toml").read_text()


def armory_from(text, tmp_path):
    game = Duel()
    game.folder = tmp_path / "duel"
    game.folder.mkdir()
    (game.folder / "armory.toml").write_text(text, encoding="utf-8")
    return game.armory


def test_a_price_is_kept_exactly_and_a_byte_order_mark_is_ignored(tmp_path):
    armory = armory_from("\ufeff" + ARMORY.replace("price = 4", "price = 4.1"), tmp_path)
    assert armory.item("Rapier").price == Decimal("4.1")


@pytest.mark.parametrize(
    ("right", "wrong", "problem"),
    [
        ('name = "Rapier"', "", ": [[blade]] number 1: name is missing."),
        ("price = 4", 'price = "four"', ": Rapier: price must be a number from 0"),
        ("edge = 2", "edge = 9", ": Rapier: edge must be a whole number from 1 to 5"),
        ("[[blade]]", "[blade]", ": Start each entry with [[blade]]"),
        ("[[blade]]", "[[blades]]", ": There is no kind of equipment called “blades”"),
        ("[[unit]]", "[house_values]\nbudget = 9\n[[unit]]", ": There is no house value"),
        ("edge = 2", "edge =", " is not valid TOML in UTF-8: Invalid value (at line 9"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, right, wrong, problem):
    with pytest.raises(GameError) as refusal:
        armory_from(ARMORY.replace(right, wrong), tmp_path)
    assert str(refusal.value).startswith(f"duel/armory.toml{problem}")
