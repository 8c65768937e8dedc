"""Telling a recorded battle as a replay."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rulesets.core.replay import Change, Piece, Replay, Step
from rulesets.core.shapes import Figure, Point
from rulesets.engine.log import NOBODY
from rulesets.engine.match import fielded
from rulesets.engine.simulator import Recording

_DECIMALS = 3


class Story:
    """Gathers changes to the pieces, and makes a step of them whenever something is said."""

    def __init__(self, recording: Recording[Any], board: Figure, radii: Sequence[float]) -> None:
        self.turn = 0
        self._recording = recording
        self._board = board
        self._pieces = tuple(
            Piece(
                army=place,
                name=unit.label,
                label=str(unit.number),
                radius=float(radius),
                health=int(record.full_health),
            )
            for (place, _, unit), record, radius in zip(
                fielded(recording.contest), recording.battle.units, radii, strict=True
            )
        )
        self._states = [
            Change(piece=index, figures=(), health=piece.health, tags=())
            for index, piece in enumerate(self._pieces)
        ]
        self._changed: set[int] = set()
        self._steps: list[Step] = []

    def army_name(self, army: int) -> str:
        names = [one.name for one in self._recording.contest.armies]
        return names[army] if names.count(names[army]) == 1 else f"{names[army]} ({army + 1})"

    def name(self, unit: int) -> str:
        """The unit's name, with its army's if another army has a unit of that name."""
        piece = self._pieces[unit]
        shared = any(p.name == piece.name and p.army != piece.army for p in self._pieces)
        return f"{piece.name} of {self.army_name(piece.army)}" if shared else piece.name

    def state(self, unit: int) -> Change:
        return self._states[unit]

    def place(self, unit: int, *figures: Point) -> None:
        """Put a unit's figures on the table. With none, take it off."""
        rounded = ((round(float(x), _DECIMALS), round(float(y), _DECIMALS)) for x, y in figures)
        self._change(unit, figures=tuple(rounded))

    def set_health(self, unit: int, health: int) -> None:
        """At 0 the unit leaves the table."""
        self._change(unit, health=int(health))
        if health <= 0:
            self._change(unit, health=0, figures=(), tags=())

    def tag(self, unit: int, *tags: str) -> None:
        self._change(unit, tags=tuple(dict.fromkeys((*self._states[unit].tags, *tags))))

    def untag(self, unit: int, *tags: str) -> None:
        self._change(unit, tags=tuple(tag for tag in self._states[unit].tags if tag not in tags))

    def say(self, text: str, actor: int = NOBODY, target: int = NOBODY) -> None:
        step = Step(
            turn=self.turn,
            text=text,
            changes=tuple(self._states[unit] for unit in sorted(self._changed)),
            actor=None if actor == NOBODY else actor,
            target=None if target == NOBODY else target,
        )
        self._steps.append(step)
        self._changed.clear()

    def finish(self) -> Replay:
        """Say who won, and give the whole replay."""
        recording = self._recording
        winner = recording.winner
        verdict = "The battle is a draw" if winner is None else f"{self.army_name(winner)} wins"
        self.say(f"{recording.ending}. {verdict}.")
        return Replay(
            board=self._board,
            pieces=self._pieces,
            steps=tuple(self._steps),
            first_player=recording.first_player,
            winner=winner,
            ending=recording.ending,
            turns=recording.turns,
        )

    def _change(self, unit: int, **values: Any) -> None:
        state = replace(self._states[unit], **values)
        if state != self._states[unit]:
            self._states[unit] = state
            self._changed.add(unit)
