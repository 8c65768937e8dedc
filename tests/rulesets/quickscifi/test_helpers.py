import pytest

from rulesets.core.errors import GameError
from tests.rulesets.at_table import chances, plan, side


def squad(special=None, **values):
    return {"type": "Medium", "equipment": [special] if special else [], "values": values}


def test_the_deck_has_a_card_for_each_unit_and_one_more_for_special_tactics():
    ours = side("quickscifi", squad("Special Tactics"), squad())
    deck = plan("deck", ours, side("quickscifi", squad(), squad(), name="Theirs"))
    drawn = [deck.settle([[card]]).text for card in deck.throws[0].die.faces]
    assert drawn == ["A card for Ours."] * 3 + ["A card for Theirs."] * 2


def test_the_deck_needs_both_armies():
    with pytest.raises(GameError, match="both armies"):
        plan("deck", side("quickscifi", squad()))


def test_five_figures_throw_one_die_at_monsters_in_cover():
    ours, theirs = side("quickscifi", squad(figures=5)), side("quickscifi", squad("Monsters"))
    assert plan("shot", ours, theirs, cover=True).throws[0].count == 1


def test_hits_are_sixes_and_whole_pairs_of_fives():
    shot = plan("shot", side("quickscifi", squad()))
    assert shot.settle([[6, 5, 5, 5, 4, 1]]).text.endswith("2 hits.")


def test_only_units_that_were_shot_at_check_morale():
    ours = side("quickscifi", squad(shot_at=1, figures=4), squad(), squad(shot_at=1))
    phase = plan("morale", ours)
    assert list(chances(phase).values()) == pytest.approx([1 / 2, 1 / 6])
    assert [change.holder for change in phase.settle([[3], [2]]).changes] == [ours.pieces[0].id]
    assert phase.notes == ("Ours has lost 2 hits, and is beaten at 9.",)


def test_a_fearless_unit_never_checks_morale():
    assert not plan("unit-morale", side("quickscifi", squad("Fearless"))).can_be_settled
