"""Stealth at the table, refereed. A unit in stealth spots nobody here: a roll would betray it."""

from collections.abc import Iterator, Mapping
from math import ceil
from uuid import UUID

from rulesets.core.army import Army
from rulesets.core.at_table import Piece
from rulesets.core.errors import GameError
from rulesets.core.hidden_movement import Check, Ground, HiddenMovement, Place, Positions, Ruling
from rulesets.core.shapes import Point
from rulesets.core.words import inches, listed, look_up
from rulesets.engine.geometry import HAIR, distance, nearest_on, within
from rulesets.percentile import rules
from rulesets.percentile.helpers import D100, fighter_in
from rulesets.percentile.profiles import HouseValues


class StealthReferee(HiddenMovement):
    die = D100
    covers = ("none", "half", "full")

    def ground(self, army: Army) -> Ground:
        house = HouseValues.of(army.house_values)
        return Ground(house.table_width, house.table_depth, house.deployment_zone)

    def spotting_radius(self, piece: Piece) -> float:
        return rules.spotting_radius(fighter_in(piece).stats["spot"])

    def reach(self, piece: Piece) -> float:
        return piece.values["mp"] * rules.inches_per_mp(piece.values["stance"])

    def check(self, positions: Positions, piece: Piece) -> Check | None:
        place = positions.places[piece.id]
        if not place.hidden or place.rolled_turn == positions.turn:
            return None
        spotters = tuple(
            enemy
            for enemy, there in _enemies(positions, piece, hidden=False)
            if enemy.id in place.passed or within(there.at, place.at, self.spotting_radius(enemy))
        )
        cover = place.cover if place.cover_turn == positions.turn else {}
        seeing = [spotter for spotter in spotters if cover.get(spotter.id) != "full"]
        if not seeing:
            return None
        if any(spotter.id not in cover for spotter in seeing):
            return Check(spotters, cover, None)
        needed = rules.number_to_stay_hidden(
            fighter_in(piece).stats["stealth"],
            sum(fighter_in(spotter).stats["spot"] for spotter in seeing),
            all(cover[spotter.id] == "half" for spotter in seeing),
        )
        return Check(spotters, cover, needed)

    def move(self, positions: Positions, piece: Piece, to: Point) -> Ruling:
        place = positions.places[piece.id]
        length = distance(place.at, to)
        if place.hidden:
            return self._creep(positions, piece, to, length)
        radius = self.spotting_radius(piece)
        disturbed = {
            enemy.id: _having_passed(there, [piece.id], positions.turn)
            for enemy, there in _enemies(positions, piece, hidden=True)
            if within(nearest_on(place.at, to, there.at), there.at, radius)
        }
        moved = {piece.id: place.model_copy(update={"at": to})}
        return Ruling(f"Moves {inches(round(length, 1))}.", moved | disturbed)

    def _creep(self, positions: Positions, piece: Piece, to: Point, length: float) -> Ruling:
        place, reach = positions.places[piece.id], self.reach(piece)
        if self.check(positions, piece):
            raise GameError(f"{piece.label} must roll to stay hidden before it moves on.")
        if not within(place.at, to, reach):
            raise GameError(
                f"That is {inches(round(length, 2))} away, and the {piece.values['mp']} MP that "
                f"{piece.label} has left take it {inches(reach)}."
            )
        near = [
            enemy.id
            for enemy, there in _enemies(positions, piece, hidden=False)
            if within(nearest_on(place.at, to, there.at), there.at, self.spotting_radius(enemy))
        ]
        mp = ceil((length - HAIR) / rules.inches_per_mp(piece.values["stance"]))
        moved = _having_passed(place, near, positions.turn).model_copy(update={"at": to})
        text = f"Moves {inches(round(length, 1))} unseen, for {mp} MP."
        return Ruling(text, {piece.id: moved}, (piece.spends("mp", mp),))

    def hide(self, positions: Positions, piece: Piece) -> Ruling:
        place = positions.places[piece.id]
        if place.hidden:
            raise GameError(f"{piece.label} is already in stealth.")
        if place.revealed_turn == positions.turn:
            raise GameError(f"{piece.label} has been seen this turn, and must wait for the next.")
        if piece.values["mp"] < rules.STEALTH_MP:
            raise GameError(
                f"Stealth costs {rules.STEALTH_MP} MP, and {piece.label} has none left."
            )
        hidden = {piece.id: Place(at=place.at, hid_at=place.at)}
        return Ruling("Goes into stealth.", hidden, (piece.spends("mp", rules.STEALTH_MP),))

    def reveal(self, positions: Positions, piece: Piece) -> Ruling:
        seen = Place(at=positions.places[piece.id].at, revealed_turn=positions.turn)
        return Ruling("Is in view.", {piece.id: seen})

    def declare_cover(
        self, positions: Positions, piece: Piece, cover: Mapping[UUID, str]
    ) -> Ruling:
        place, spotters = positions.places[piece.id], self._due(positions, piece).spotters
        if missing := [spotter.label for spotter in spotters if spotter.id not in cover]:
            raise GameError(f"Say what cover {piece.label} has from {listed(missing)}.")
        known = {name: name for name in self.covers}
        declared = {s.id: look_up(cover[s.id], known, "kind of cover") for s in spotters}
        passed = tuple(enemy for enemy in place.passed if declared.get(enemy) != "full")
        noted = {"cover": declared, "cover_turn": positions.turn, "passed": passed}
        said = listed(f"{declared[spotter.id]} from {spotter.label}" for spotter in spotters)
        return Ruling(f"Cover: {said}.", {piece.id: place.model_copy(update=noted)})

    def roll(self, positions: Positions, piece: Piece, roll: int) -> Ruling:
        place, needed = positions.places[piece.id], self._due(positions, piece).roll_below
        if needed is None:
            raise GameError(f"First say what cover {piece.label} has.")
        rolled = f"Rolls {D100.write(roll)}, needing below {needed}"
        if roll >= needed:
            return Ruling(f"{rolled}, and is seen.", self.reveal(positions, piece).places)
        safe = Place(at=place.at, hid_at=place.hid_at, rolled_turn=positions.turn)
        return Ruling(f"{rolled}, and stays hidden.", {piece.id: safe})

    def _due(self, positions: Positions, piece: Piece) -> Check:
        check = self.check(positions, piece)
        if check is None:
            raise GameError(f"No roll is due for {piece.label}.")
        return check


def _enemies(positions: Positions, piece: Piece, *, hidden: bool) -> Iterator[tuple[Piece, Place]]:
    for other in positions.pieces.values():
        place = positions.places[other.id]
        if other.army.id != piece.army.id and place.hidden == hidden:
            yield other, place


def _having_passed(place: Place, enemies: list[UUID], turn: int) -> Place:
    """The cover that it had from these enemies must be declared afresh."""
    if place.rolled_turn == turn:
        return place
    cover = {enemy: kind for enemy, kind in place.cover.items() if enemy not in enemies}
    passed = tuple(dict.fromkeys((*place.passed, *enemies)))
    return place.model_copy(update={"passed": passed, "cover": cover})
