"""Reading the data files in a game's folder. Each problem names the file and the place in it."""

import tomllib
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from pydantic import Field

from rulesets.core.armory import Armory, Entry
from rulesets.core.costs import MOST_COST
from rulesets.core.errors import GameError, at
from rulesets.core.profiles import Profile, parse


class _Listing(Profile):
    """What every entry has, beside its game's own stat line."""

    name: str = Field(min_length=1)
    price: float = Field(default=0, ge=0, le=int(MOST_COST))
    description: str = ""
    published: bool = False


def read_toml(path: Path) -> dict[str, Any]:
    """Empty if the game has no such file."""
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise GameError(f"{_named(path)} is not valid TOML in UTF-8: {error}.") from None


def read_armory(
    path: Path, *, game: str, house_schema: type[Profile], schema: Callable[[str], type[Profile]]
) -> Armory:
    """`schema` gives the stat line of each kind of entry."""
    data = read_toml(path)
    with at(_named(path)):
        house_values = parse(house_schema, data.pop("house_values", {}), "house value")
        entries = (e for kind, rows in data.items() for e in _entries(kind, schema(kind), rows))
        return Armory(game=game, house_values=house_values, entries=tuple(entries))


def _entries(kind: str, schema: type[Profile], rows: Any) -> Iterator[Entry]:
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise GameError(f"Start each entry with [[{kind}]], in double brackets.")
    for position, row in enumerate(rows, start=1):
        with at(row.get("name") or f"[[{kind}]] number {position}"):
            given = {key: row.pop(key) for key in _Listing.model_fields if key in row}
            listing, profile = parse(_Listing, given), parse(schema, row)
        yield Entry(
            kind=kind,
            name=listing.name,
            price=Decimal(str(given.get("price", 0))),
            description=listing.description,
            published=listing.published,
            profile=profile,
        )


def _named(path: Path) -> str:
    return f"{path.parent.name}/{path.name}"
