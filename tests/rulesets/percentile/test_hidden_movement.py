from dataclasses import replace

import pytest

from rulesets.core.errors import GameError
from rulesets.core.hidden_movement import Place, Positions
from rulesets.percentile.hidden_movement import StealthReferee
from tests.rulesets.at_table import changes, side

REFEREE = StealthReferee()


def soldier(spot, stealth, **values):
    others = [70, 60, 50, 50, 40]
    others.remove(spot)
    others.remove(stealth)
    stats = dict(zip(("run", "marksmanship", "soldiering"), others, strict=True))
    return {
        "type": "Soldier",
        "stats": stats | {"spot": spot, "stealth": stealth},
        "values": values,
    }


class Table:
    """A lurker with Stealth 70 and 6 MP. Spotters with radii of 7.5" and 6" stand at (10, 10)."""

    def __init__(self, at, **values):
        (self.lurker,) = side("percentile", soldier(50, 70, **values)).pieces
        self.keen, self.dull = side("percentile", soldier(50, 60), soldier(40, 60)).pieces
        pieces = {piece.id: piece for piece in (self.lurker, self.keen, self.dull)}
        places = dict.fromkeys(pieces, Place(at=(10, 10))) | {self.lurker.id: Place(at=at)}
        self.positions = Positions(1, pieces, places)
        self.do("hide", self.lurker)

    def do(self, order, piece, *details):
        ruling = getattr(REFEREE, order)(self.positions, piece, *details)
        self.positions = replace(self.positions, places={**self.positions.places, **ruling.places})
        return ruling

    def declare(self, keen, dull):
        self.do("declare_cover", self.lurker, {self.keen.id: keen, self.dull.id: dull})

    def next_turn(self):
        self.positions = replace(self.positions, turn=self.positions.turn + 1)

    @property
    def check(self):
        return REFEREE.check(self.positions, self.lurker)


@pytest.mark.parametrize(
    ("keen", "dull", "needed"),
    [("none", "none", 25), ("half", "half", 45), ("half", "none", 25), ("full", "none", 50)],
)
def test_the_number_needed_follows_from_the_cover_that_is_declared(keen, dull, needed):
    table = Table((10, 12))
    assert table.check.roll_below is None
    table.declare(keen, dull)
    assert table.check.roll_below == needed


def test_the_edge_of_a_radius_is_inside_it():
    edge = Table((10, 17.5))
    assert edge.check.spotters == (edge.keen,)
    assert Table((10, 17.51)).check is None


def test_passing_through_a_radius_counts_whoever_moved():
    creeping = Table((7, 17.4))
    assert creeping.check is None
    creeping.do("move", creeping.lurker, (13, 17.4))
    assert creeping.check.spotters == (creeping.keen,)

    waiting = Table((30, 15))
    waiting.do("move", waiting.dull, (50, 10))
    assert waiting.check.spotters == (waiting.dull,)


def test_a_unit_rolls_once_a_turn_and_again_when_the_next_begins():
    table = Table((10, 12))
    table.declare("none", "none")
    table.do("roll", table.lurker, 24)
    table.do("move", table.lurker, (10, 13))
    table.do("move", table.keen, (10, 14))
    assert table.check is None
    table.next_turn()
    assert table.check.roll_below is None


def test_full_cover_spares_the_roll_until_somebody_moves():
    table = Table((10, 12))
    table.declare("full", "full")
    assert table.check is None
    table.do("move", table.keen, (12, 12))
    assert table.check.roll_below is None


def test_a_unit_that_fails_is_seen_and_cannot_hide_again_that_turn():
    table = Table((10, 12))
    table.declare("none", "none")
    table.do("roll", table.lurker, 25)
    assert not table.positions.places[table.lurker.id].hidden
    with pytest.raises(GameError, match="wait for the next"):
        table.do("hide", table.lurker)


def test_a_roll_that_is_due_comes_before_a_move_and_after_declaring_cover():
    table = Table((10, 12))
    with pytest.raises(GameError, match="must roll"):
        table.do("move", table.lurker, (10, 13))
    with pytest.raises(GameError, match="what cover"):
        table.do("roll", table.lurker, 0)


def test_a_hidden_move_is_paid_for_at_the_rate_of_its_stance():
    table = Table((30, 30), stance=2, mp=5)
    with pytest.raises(GameError, match=r'take it 2\.5"'):
        table.do("move", table.lurker, (30, 32.75))
    assert changes(table.do("move", table.lurker, (30, 31.25))) == [("mp", 2)]


def test_a_hidden_unit_calls_for_no_roll_that_would_give_it_away():
    table = Table((10, 12))
    table.do("hide", table.keen)
    assert table.check.spotters == (table.dull,)
