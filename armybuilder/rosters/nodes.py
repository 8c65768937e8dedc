"""One way to walk a roster, whether it was saved as XML or as JSON."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from lxml import etree

from armybuilder.rosters.limits import MOST_TAGS
from rulesets.core.army_file.text import NOT_TEXT
from rulesets.core.errors import GameError

_ROOT_TAG = re.compile(r"<(?:[\w.-]{1,40}:)?([A-Za-z]\w{0,40})")
_COMMENT_OR_DECLARATION = re.compile(r"(?:\s*(?:<\?.*?\?>|<!--.*?-->))*+\s*", re.DOTALL)
# What gets pasted into a note from a PDF, and which XML forbids.
_CONTROL = re.compile(r"[\x01-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0?[1-8bBcC]|[1-8]|1[12]);")
_NOT_A_LIST = (
    "It holds what a player could choose, and not a list. Build the list in BattleScribe or "
    "New Recruit, and import the .ros, .rosz or .json file that it saves."
)
_OTHER_FILES = {
    "catalogue": f"This is a BattleScribe catalogue (.cat), not a roster. {_NOT_A_LIST}",
    "gameSystem": f"This is a BattleScribe game system (.gst), not a roster. {_NOT_A_LIST}",
    "dataIndex": "This is an index of BattleScribe's catalogues (.bsi), not a roster.",
    "html": "This is a web page, not a roster. Save the list as .ros, .rosz or .json instead.",
}


class Node(ABC):
    @abstractmethod
    def get(self, name: str) -> str:
        """An attribute, or an element that is only text. Empty if there is neither."""

    @abstractmethod
    def all(self, container: str) -> Sequence["Node"]:
        """What a container such as `selections` holds."""

    @property
    @abstractmethod
    def text(self) -> str: ...

    def first(self, *names: str) -> str:
        """Of an attribute's names in different versions, the one that has a value."""
        return next(filter(None, map(self.get, names)), "")


class _Element(Node):
    def __init__(self, element: Any) -> None:
        self._element = element
        self._inner = {child.tag.rpartition("}")[2]: child for child in element}

    def get(self, name: str) -> str:
        inner = self._inner.get(name)
        text: str = self._element.get(name, "") if inner is None else "".join(inner.itertext())
        return text.strip()

    def all(self, container: str) -> Sequence[Node]:
        return [_Element(element) for element in self._inner.get(container, ())]

    @property
    def text(self) -> str:
        return "".join(self._element.itertext()).strip()


class _Object(Node):
    def __init__(self, values: dict[str, Any]) -> None:
        self._values = values

    def get(self, name: str) -> str:
        value = self._values.get(name)
        if isinstance(value, dict):
            value = value.get("$text")
        if value is None or isinstance(value, list | dict):
            return ""
        text = str(value).lower() if isinstance(value, bool) else str(value)
        return NOT_TEXT.sub(" ", text).strip()

    def all(self, container: str) -> Sequence[Node]:
        values = self._values.get(container) or []
        if not isinstance(values, list) or not all(isinstance(one, dict) for one in values):
            raise GameError(f"“{container}” should be a list of objects in braces.")
        return [_Object(one) for one in values]

    @property
    def text(self) -> str:
        return self.get("$text")


def xml_roster(text: str) -> Node:
    _check_root(text)
    if text.count("<") > MOST_TAGS:
        raise GameError(f"The roster has more than the limit of {MOST_TAGS:,} XML tags.")
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, remove_comments=True, remove_pis=True
    )
    try:
        return _Element(
            etree.fromstring(_CONTROL.sub(" ", text).lstrip().encode(errors="replace"), parser)
        )
    except etree.XMLSyntaxError as error:
        line, column = error.position
        reason = "it is nested too deeply" if "depth" in error.msg else error.msg.split(", line")[0]
        raise GameError(
            f"The roster is not valid XML at line {line}, column {column}: {reason[:120].strip()}."
        ) from None


def json_roster(value: Any) -> Node | None:
    """None if it is not one of New Recruit's files, and so may be one of Muster's."""
    if not isinstance(value, dict) or "format" in value:
        return None
    if isinstance(value.get("roster"), dict):
        return _Object(value["roster"])
    for key in value.keys() & _OTHER_FILES:
        raise GameError(_OTHER_FILES[key])
    return None


def _check_root(text: str) -> None:
    """Before parsing, so that no entity is ever declared and no catalogue is read in vain."""
    prolog = _COMMENT_OR_DECLARATION.match(text)
    start = prolog.end() if prolog else 0
    opening = text[start : start + 100]
    if opening.upper().startswith("<!DOCTYPE"):
        is_page = opening.upper().startswith("<!DOCTYPE HTML")
        raise GameError(
            f"The file has a DOCTYPE, which no roster has. {_OTHER_FILES['html'] * is_page}".strip()
        )
    root = _ROOT_TAG.match(opening)
    if not root or root[1] != "roster":
        unknown = "This is not a roster: its XML does not open with <roster>."
        raise GameError(_OTHER_FILES.get(root[1] if root else "", unknown))
