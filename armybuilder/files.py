"""The files that hold an army, on their way in and out."""

from pathlib import Path

from django.http import HttpResponse

from common.files import MEGABYTE, download
from rulesets.core import samples
from rulesets.core.army import Army
from rulesets.core.army_file import read_army, write_army
from rulesets.core.errors import GameError, at

LARGEST_FILE = 20 * MEGABYTE


def open_file(data: bytes) -> Army:
    if len(data) > LARGEST_FILE:
        raise GameError(f"The file is larger than the limit of {LARGEST_FILE // MEGABYTE} MB.")
    return read_army(data)


def as_download(army: Army) -> HttpResponse:
    return download(
        write_army(army), name=army.name, extension="json", content_type="application/json"
    )


def army_argument(text: str) -> Army:
    """A command's ARMY: a file, or `sample:GAME/N`. It needs no database."""
    if text.startswith(samples.PREFIX):
        return samples.sample(text)
    with Path(text).open("rb") as file, at(text):
        return open_file(file.read(LARGEST_FILE + 1))
