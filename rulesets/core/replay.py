"""One battle as game-neutral data, for a player that steps through it on a drawn board."""

from dataclasses import dataclass

from rulesets.core.shapes import Figure, Point


@dataclass(frozen=True, kw_only=True)
class Piece:
    """A unit on the board. It starts unhurt and off the table."""

    army: int
    name: str
    label: str
    """A few characters to write on it: its number."""
    radius: float
    """Of each of its figures, in the board's units."""
    health: int


@dataclass(frozen=True, kw_only=True)
class Change:
    """The whole state of a piece after a step."""

    piece: int
    """Its place in `Replay.pieces`."""
    figures: tuple[Point, ...]
    """The centre of each figure. There are none while it is off the table."""
    health: int
    tags: tuple[str, ...]
    """States that a player would mark, such as "prone" or "pinned"."""


@dataclass(frozen=True, kw_only=True)
class Step:
    turn: int
    """0 during deployment."""
    text: str
    changes: tuple[Change, ...] = ()
    actor: int | None = None
    target: int | None = None
    """With `actor`, the pieces to draw a line between."""


@dataclass(frozen=True, kw_only=True)
class Replay:
    board: Figure
    pieces: tuple[Piece, ...]
    """Army by army, in the order of their units."""
    steps: tuple[Step, ...]
    first_player: int
    winner: int | None
    """None for a draw."""
    ending: str
    turns: int
