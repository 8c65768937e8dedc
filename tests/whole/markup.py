"""Text that would break out of whatever failed to escape it, and the checks that it has not."""

import csv
import io
import re
from email.message import Message
from zipfile import ZipFile

import openpyxl
from lxml import html

from tests.printables.reading import Reading

_MARK = "\"zq 'zq <zq>&"
_ESCAPED_TWICE = re.compile(r"&(lt|quot|#x27|#39);z[qn]")


def marked(word):
    return f"={word} {_MARK}"


def signed(word):
    """A second mark, for what is no secret from its reader: their name, or what they just sent."""
    return f'@{word} "zn <zn>'


def has_mark(response):
    """Whether it gives away anything that the club has typed."""
    return bool(re.search(r"\bzq\b", f"{response.headers}{_readable(response)}"))


def texts_in(response):
    """What a person reads there, having checked that none of it has become markup."""
    _check_file_name(response)
    kind = response.get("Content-Type", "")
    if "html" in kind or "svg" in kind:
        return _page(response.content.decode())
    if "csv" in kind:
        cells = [c for row in csv.reader(io.StringIO(response.content.decode())) for c in row]
        assert [cell for cell in cells if cell.lstrip("\ufeff").startswith(("=", "@"))] == []
        return "\n".join(cells)
    if "spreadsheet" in kind:
        cells = _cells(response)
        assert [cell.value for cell in cells if cell.data_type == "f"] == []
    return _readable(response)


def _readable(response):
    kind = response.get("Content-Type", "")
    if "pdf" in kind:
        return Reading(response.content).text
    if "zip" in kind:
        archive = ZipFile(io.BytesIO(response.content))
        assert [name for name in archive.namelist() if re.search(r'[<>"\n]', name)] == []
        return "\n".join(archive.read(name).decode(errors="replace") for name in archive.namelist())
    if "spreadsheet" in kind:
        return "\n".join(str(cell.value) for cell in _cells(response))
    return response.getvalue().decode(errors="replace")


def _cells(response):
    book = openpyxl.load_workbook(io.BytesIO(response.content))
    return [cell for sheet in book for row in sheet.iter_rows() for cell in row]


def _page(source):
    raw = re.search(r".{0,80}<z[qn].{0,40}", source, re.DOTALL) if "<z" in source else None
    assert not raw, f"Not escaped: {raw[0]}"
    if not source.strip():
        return ""
    page = html.fromstring(source)
    attributes = [pair for element in page.iter("*") for pair in element.items()]
    assert [name for name, _ in attributes if re.search("z[qn]", name)] == []
    text = "\n".join([page.text_content(), *(value for _, value in attributes)])
    twice = _ESCAPED_TWICE.search(text)
    assert not twice, f"Escaped twice: {text[max(twice.start() - 80, 0) : twice.end()]}"
    return text


def _check_file_name(response):
    header = Message()
    header["Content-Disposition"] = response.get("Content-Disposition", "")
    name = header.get_filename("")
    assert not re.search(r'[<>"/\\\r\n]', name), name
