"""Rows of a text file whose cells cannot be trusted to lie under their own headers."""

import re
from collections import Counter

from armory.spreadsheets.columns import PRICE
from armory.spreadsheets.grid import Row, letter, quoted
from armory.spreadsheets.header import Heading
from rulesets.core.words import counted

_SPLIT_PRICE = re.compile(r"\d{1,3},(?:\d{3}|\d\d?k)")


def misaligned(
    header: Row, body: list[Row], headings: list[Heading], separator: str
) -> dict[int, str]:
    """The problem of each such row, by its number."""
    if not (separator and body):
        return {}
    lengths = Counter(len(row.cells) for row in (header, *body))
    usual = max(lengths, key=lambda length: (lengths[length], length == len(header.cells)))
    # The header may end in separators, or in names of columns that no row fills.
    last = max(heading.number for heading in headings if heading.column)
    shortest = max(last, min(usual, len(header.cells)))
    longest = max(usual, len(header.cells))
    price = next((heading for heading in headings if heading.column == PRICE), None)
    found = {}
    for row in body:
        length = len(row.cells)
        if length < shortest:
            found[row.number] = _too_short(row, shortest, headings)
        elif price and separator == "," and length > len(header.cells) and _is_split(row, price):
            found[row.number] = (
                f"Row {row.number}, column {price}: the row has more cells than the header, and "
                f"{quoted(_price_and_next(row, price))} may be one price that was split in two. "
                "Put it in quotation marks, or remove the extra cell."
            )
        elif length > longest and any(cell != "" for cell in row.cells[longest:]):
            found[row.number] = (
                f"Row {row.number}, column {letter(longest)}: the row has {length} cells where "
                f"{longest} are expected. Put any cell that holds {separator!r} in quotation marks."
            )
    return found


def _too_short(row: Row, expected: int, headings: list[Heading]) -> str:
    length = len(row.cells)
    lost = next((str(one) for one in headings if one.position == length), letter(length))
    return (
        f"Row {row.number}, column {lost}: a cell is missing here or before it. The row, which "
        f"begins {quoted(row[0])}, has {counted(length, 'cell')} where {expected} are expected."
    )


def _price_and_next(row: Row, price: Heading) -> str:
    return f"{row[price.position]},{row[price.position + 1]}"


def _is_split(row: Row, price: Heading) -> bool:
    return bool(_SPLIT_PRICE.fullmatch(_price_and_next(row, price)))
