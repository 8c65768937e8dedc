"""A game's rules page, as its `rules.toml` holds it."""

from rulesets.core.profiles import Profile
from rulesets.core.sheets import Table


class Section(Profile):
    title: str
    text: str
    """Paragraphs, with an empty line between them."""
    tables: tuple[Table, ...] = ()
    house: bool = False
    """These are Muster's own rules, where the published game has none."""

    @property
    def paragraphs(self) -> list[str]:
        return [" ".join(paragraph.split()) for paragraph in self.text.split("\n\n")]


class Ruling(Profile):
    question: str
    ruling: str


class Rulebook(Profile):
    credit: str = ""
    """What the game is adapted from."""
    sections: tuple[Section, ...] = ()
    rulings: tuple[Ruling, ...] = ()
