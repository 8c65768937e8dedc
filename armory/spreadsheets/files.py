"""Telling what a file is from its content, whatever it is called."""

from collections.abc import Callable, Sequence

from armory.spreadsheets.delimited import read_delimited
from armory.spreadsheets.grid import LARGEST_FILE, Cell, Grid
from common.errors import Refused, TooLarge
from common.files import MEGABYTE

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel workbook (.xls), or one locked with a password",
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "a gzip archive",
    b"<!doctype": "a web page or an XML file with a DOCTYPE",
    b"<html": "a web page",
    b"<?xml": "an XML file",
}


def read_grids(data: bytes, count_headers: Callable[[Sequence[Cell]], int]) -> list[Grid]:
    """The sheets that have anything on them. A CSV file is one sheet."""
    if len(data) > LARGEST_FILE:
        raise TooLarge(f"The file is larger than the limit of {LARGEST_FILE // MEGABYTE} MB.")
    start = data[:100].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    for signature, kind in _OTHER_FORMATS.items():
        if start.startswith(signature.lower()):
            raise Refused(f"This is {kind}. Save the spreadsheet as .xlsx or CSV.")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        # openpyxl takes a while to import, and most requests never need it.
        from armory.spreadsheets.workbooks import read_workbook

        grids = read_workbook(data)
    else:
        grids = [read_delimited(data, count_headers)]
    if filled := [grid for grid in grids if grid.rows]:
        return filled
    raise Refused("The file is empty: it has no header and no rows.")
