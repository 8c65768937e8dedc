"""Muster does not know the rules of an imported roster's game, and says so."""

import pytest
from django.urls import reverse

from armybuilder.services.armies import import_army
from tests.armybuilder.rosters.files import as_xml, warband


@pytest.mark.parametrize("name", ["simulations:odds", "simulations:matchups"])
def test_the_odds_pages_say_that_they_do_not_know_the_rules(player, player_client, name):
    army = import_army(actor=player, data=as_xml(warband())).id
    page = player_client.get(reverse(name), {"army": army, "opponent": army})
    assert "does not know" in page.text


def test_a_batch_of_battles_says_that_there_is_no_simulator(player, player_client):
    army = import_army(actor=player, data=as_xml(warband())).id
    page = player_client.get(reverse("simulations:new"), {"army": army, "opponent": army})
    assert "no simulator" in page.text
