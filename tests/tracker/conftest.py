import pytest

from armybuilder.services.armies import store_army
from tests.campaigns.club import Club, squad
from tests.tracker.table import Seated


@pytest.fixture
def pat(player):
    """Alone at the table, until `tam` is asked for too."""
    return Seated(player, army=store_army(actor=player, army=squad("A"), armory=None).id)


@pytest.fixture
def tam(pat, teammate):
    return pat.joined_by(teammate, store_army(actor=teammate, army=squad("B"), armory=None).id)


@pytest.fixture
def club(player, teammate):
    """The teammate organises the campaign, and plays B against the player's A."""
    club = Club(teammate)
    club.enter("A", player)
    club.enter("B", teammate)
    return club


@pytest.fixture
def battle(club):
    return club.arrange("A", "B")


@pytest.fixture
def attacker(player, battle):
    return Seated(player, battle=battle.id)


@pytest.fixture
def defender(teammate, battle):
    return Seated(teammate, battle=battle.id)
