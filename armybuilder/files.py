"""The files that hold an army, on their way in and out."""

from pathlib import Path
from typing import Any, TypedDict

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse

from armybuilder.rosters.nodes import json_roster, xml_roster
from armybuilder.rosters.reading import Roster, read_roster
from armybuilder.rosters.unpacking import is_zip, unpacked
from common.files import MEGABYTE, download, read_upload
from rulesets.core import samples
from rulesets.core.army import LONGEST_NAME, Army
from rulesets.core.army_file import army_from_json, write_army
from rulesets.core.army_file.text import decoded, parsed, screened
from rulesets.core.errors import GameError, at

LARGEST_FILE = 20 * MEGABYTE


class Uploaded(TypedDict):
    data: bytes
    name: str


def open_file(data: bytes) -> Army:
    opened = read_file(data)
    return opened.army if isinstance(opened, Roster) else opened


def read_file(data: bytes) -> Army | Roster:
    """An army file or a roster, told apart by what they hold, since their names may be wrong."""
    if len(data) > LARGEST_FILE:
        raise GameError(f"The file is larger than the limit of {LARGEST_FILE // MEGABYTE} MB.")
    text = decoded(unpacked(data) if is_zip(data) else data)
    opening = text.lstrip()[:1]
    if opening == "<":
        return read_roster(xml_roster(text))
    if opening not in "{[/`":
        raise GameError(
            "This is neither a Muster army file, which is JSON, nor a roster from BattleScribe "
            "or New Recruit (.ros, .rosz or .json)."
        )
    value = parsed(text)
    root = json_roster(value)
    return read_roster(root) if root else army_from_json(screened(value))


def uploaded(upload: "UploadedFile[Any] | None") -> Uploaded:
    data = read_upload(upload, limit=LARGEST_FILE)
    name = "".join(filter(str.isprintable, getattr(upload, "name", "")))
    return {"data": data, "name": name[-LONGEST_NAME:]}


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
