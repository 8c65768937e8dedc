"""New Recruit's **bold**, *italic* and ^^keyword^^, as plain text."""

import re

_KEYWORD = re.compile(r"\^\^([^^]+)\^\^")
_BOLD = re.compile(r"\*\*(?![\s.,;:)])([^*]+)\*\*")
# A lone asterisk marks a footnote, and one beside a digit multiplies.
_ITALIC = re.compile(r"(?<!\d)\*(?![\s.,;:)/])([^*]+)\*")


def plain(text: str, *, italics: bool) -> str:
    """Keywords go into capitals, as rulebooks print them.

    BattleScribe shares New Recruit's catalogues, but its single asterisks are mostly footnotes.
    """
    if "^^" in text:
        text = _KEYWORD.sub(lambda keyword: keyword[1].upper(), text).replace("^^", "")
    if "*" in text:
        for emphasis in (_BOLD, _ITALIC, _BOLD, _ITALIC) if italics else (_BOLD,):
            text = emphasis.sub(r"\1", text)
    return text.replace("\r\n", "\n").replace("\r", "\n")
