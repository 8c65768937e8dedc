import pytest

from armybuilder.services import armies
from tests.rulesets.core.files import army_file, soldier


@pytest.fixture
def army(player):
    """The row of Pat's army: an officer, and three riflemen who are one variant."""
    data = army_file(
        soldier("SMG", name="Vega", officer=True),
        soldier("Rifle", "Rifle magazine", count=3),
        name="Night Watch",
    )
    return armies.import_army(actor=player, data=data)
