import pytest

from armory.selectors import built_in_armory
from armory.services import armories


@pytest.fixture
def mine(player):
    """The player's own copy of the Percentile Skirmish Armory."""
    return armories.copy_armory(
        actor=player, armory_id=built_in_armory("percentile").id, name="Winter war"
    )


@pytest.fixture
def my_polydice(player):
    """One whose unit types come with standard equipment."""
    return armories.copy_armory(actor=player, armory_id=built_in_armory("polydice").id)
