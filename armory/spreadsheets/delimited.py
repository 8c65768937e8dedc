"""CSV and its relatives, as any program in any country saves them."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import islice

from armory.spreadsheets.grid import HEADER_DEPTH, MOST_COLUMNS, Cell, Grid, Row, add_row
from common.errors import Refused, TooLarge

_SEPARATORS = ",;\t|"
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DECLARED_SEPARATOR = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t| ]*(?=[\r\n])', re.IGNORECASE)
_SAMPLE = 100_000
_MOST_LINES = 1_100_000
"""A little more than a spreadsheet program can hold, for files padded with empty rows."""
_NOT_TEXT = "This is not a spreadsheet. Save it as CSV or as an .xlsx workbook."


def read_delimited(data: bytes, count_headers: Callable[[Sequence[Cell]], int]) -> Grid:
    """`count_headers` says how many of a row's cells are known headers."""
    text, notes = _decode(data)
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if text.count("\0") > len(text) / 500 + 1:
        raise Refused(_NOT_TEXT)
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise TooLarge(f"The file has more than the limit of {_MOST_LINES:,} lines.")
    if declared := _DECLARED_SEPARATOR.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = max(_SEPARATORS, key=lambda one: _fit(text[:_SAMPLE], one, count_headers))
    try:
        rows = _split(text, separator)
    except Refused:
        # Columns that were lined up with spaces have some after their closing quotes.
        rows = _split(re.sub(rf'" +(?=[{re.escape(separator)}\r\n]|$)', '"', text), separator)
    return Grid(rows, separator=separator, notes=notes)


def write_delimited(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _decode(data: bytes) -> tuple[str, tuple[str, ...]]:
    if encoding := _wide_encoding(data):
        try:
            return data.decode(encoding), ()
        except UnicodeError:
            raise Refused(f"The file begins as {encoding.upper()}, but is damaged.") from None
    try:
        return data.decode(), ()
    except UnicodeDecodeError as error:
        line = len(data[: error.start + 1].splitlines())
    if data.decode(errors="ignore").isascii() or _is_mostly_not_utf8(data):
        with suppress(UnicodeError):
            note = "The file is not UTF-8, so it was read as Windows-1252. Check its accents."
            return data.decode("cp1252"), (note,)
    if b"\0" in data:
        raise Refused(_NOT_TEXT)
    raise Refused(f"Line {line} is in an unknown or mixed encoding. Save the file as CSV UTF-8.")


def _is_mostly_not_utf8(data: bytes) -> bool:
    """A few pairs of Windows-1252 letters, such as É”, happen to be UTF-8 too."""
    text = data.decode(errors="replace")
    beyond_ascii = len(text) - len(text.encode("ascii", errors="ignore"))
    return 3 * text.count("\N{REPLACEMENT CHARACTER}") >= 2 * beyond_ascii


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, the Latin letters of the header give UTF-16 away: every other byte is zero.
    start = data[:1000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(len(start) / 8, 8 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _fit(
    sample: str, separator: str, count_headers: Callable[[Sequence[Cell]], int]
) -> tuple[int, int]:
    """The right separator reveals the most headers or, failing that, the most regular table."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
        rows.extend(islice(filter(any, reader), HEADER_DEPTH))
    widths = Counter(len(row) for row in rows)
    return (
        max((count_headers(row[:MOST_COLUMNS]) for row in rows), default=0),
        max(((width - 1) * count for width, count in widths.items()), default=0),
    )


def _split(text: str, separator: str) -> list[Row]:
    lines = io.StringIO(text, newline="")
    rows: list[Row] = []
    number = 0
    try:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        for number, cells in enumerate(reader, start=1):
            if any(cells):
                add_row(rows, number, [cell.strip() for cell in cells])
    except (csv.Error, ValueError):
        raise Refused(
            f"Row {number + 1} cannot be split into cells: a quotation mark is out of place or "
            "never closed, the file is cut short, or a cell is far too long."
        ) from None
    return rows
