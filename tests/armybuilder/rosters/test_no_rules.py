"""Muster does not know the rules of an imported roster's game, and says so."""

import pytest
from django.urls import reverse

from armybuilder.services.armies import import_army
from tests.armybuilder.rosters.files import as_xml, warband
from tracker.services.games import start_game


@pytest.mark.parametrize("name", ["simulations:odds", "simulations:matchups", "simulations:new"])
def test_odds_and_simulation_say_that_they_do_not_know_the_rules(player, player_client, name):
    army = import_army(actor=player, data=as_xml(warband())).id
    page = player_client.get(reverse(name), {"army": army, "opponent": army})
    assert "does not know" in page.text


def test_at_the_table_it_has_plain_counters(player, player_client):
    army = import_army(actor=player, data=as_xml(warband()))
    game = start_game(actor=player, army=str(army.id))
    page = player_client.get(f"/api/v1/tracked-games/{game.id}/")
    assert all(f'"{label}"' in page.text for label in ("Wounds", "Models", "Counter", "Score"))
