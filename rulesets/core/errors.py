"""The one error that the games raise."""

from collections.abc import Iterator
from contextlib import contextmanager


class GameError(ValueError):
    """Input that a game cannot use. Each of `problems` is a sentence for the player."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


@contextmanager
def at(place: str) -> Iterator[None]:
    """Name the place in front of any problem found inside the block."""
    try:
        yield
    except GameError as error:
        raise GameError(*(f"{place}: {problem}" for problem in error.problems)) from None


class Problems:
    """Gathers the problems of several steps, so that a player sees them all at once."""

    def __init__(self) -> None:
        self.found: list[str] = []

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        try:
            with at(place):
                yield
        except GameError as error:
            self.found.extend(error.problems)

    def raise_any(self) -> None:
        if self.found:
            raise GameError(*self.found)
