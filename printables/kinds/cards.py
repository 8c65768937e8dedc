"""A sheet as a card of 63 by 88 mm, or as several if it says too much for one."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from printables.drawing import blocks
from printables.drawing.cutting import CARD_HEIGHT, CARD_WIDTH, Card
from printables.drawing.figures import fitted
from printables.drawing.look import FAINT, MUTED, SMALLEST_TYPE, Font, Look
from printables.drawing.marks import Group, Mark, Pen, across
from printables.drawing.strips import Strip, fill, height_of, spaced, stacked
from printables.drawing.text import label, paragraph, shortened, width_of
from printables.kinds import card_backs, sheet_body, tracks
from rulesets.core.costs import written
from rulesets.core.sheets import Role, Rule, Sheet

_FRAME = 6.0
_INSET = 10.0
_WIDTH = CARD_WIDTH - 2 * _INSET
_FOOTER = 11.0
_HEIGHT = CARD_HEIGHT - 2 * _INSET - _FOOTER
_GAP = 4.0
_LEAST_FOR_NOTES = 36.0
_HEADER_SIZE = 8.0
_SIZES = (9.5, 8.0, 7.5, 7.0, 6.5, SMALLEST_TYPE)
_LARGEST_IN_BOXES = 7.5
_SMALLEST_TO_MAKE_ROOM = 7.0
_FOOTER_FONT = Font(SMALLEST_TYPE, colour=MUTED)
_COST_FONT = Font(7, bold=True)
_NEUTRAL = Look("#55554f")


class Deck:
    """Makes the cards of one army, setting each different body of text only once."""

    def __init__(self, *, army: str, game: str, look: Look, backs: bool) -> None:
        self._army, self._game, self._backs = army, game, backs
        self._look = replace(look, size=_HEADER_SIZE)
        self._looks = [replace(look, size=size) for size in _SIZES]
        self._bodies: dict[Hashable, list[Strip]] = {}

    def cards(self, sheets: Iterable[Sheet]) -> list[Card]:
        return [card for sheet in sheets for card in self._cards(sheet)]

    def _cards(self, sheet: Sheet) -> Iterator[Card]:
        cost = written(sheet.costs)
        if width_of(cost, _COST_FONT) > _WIDTH * 0.55:
            sheet, cost = replace(sheet, rules=(Rule("Cost", cost), *sheet.rules)), ""
        faces = self._faces(sheet)
        back = self._back(sheet) if self._backs else ()
        for number, face in enumerate(faces, start=1):
            part = f"{number} of {len(faces)}" if len(faces) > 1 else ""
            corner = " · ".join(filter(None, (cost, part)))
            content = Group(_INSET, _INSET, stacked(face).marks)
            yield Card(
                [card_backs.frame(self._look, _FRAME, 0.7), content, *self._footer(corner)], back
            )

    def _faces(self, sheet: Sheet) -> list[list[Strip]]:
        """One card in the largest type that fits, or else several in the smallest."""
        header = blocks.banner(_badge(sheet), sheet.title, sheet.subtitle, _WIDTH, self._look)
        room = _HEIGHT - height_of(header) - _GAP
        boxes = self._health(sheet)
        # The largest size is for the few words of an equipment card.
        for look in self._looks[1:] if sheet.tracks else self._looks:
            body = self._body(sheet, look)
            spare = room - height_of(body)
            wanted = height_of(boxes) + _GAP if boxes and look.size > _SMALLEST_TO_MAKE_ROOM else 0
            if spare >= (_HEIGHT / 3 if sheet.figure else wanted):
                return [[*header, *spaced(_GAP, body), *self._filler(sheet, boxes, spare)]]
        figure = [fitted(sheet.figure, _WIDTH, _HEIGHT / 2, look)] if sheet.figure else []
        *full, last = self._continued(sheet, [*header, *spaced(_GAP, body, figure)])
        filler = [] if figure else self._filler(sheet, boxes, _HEIGHT - height_of(last))
        return [*full, last + filler]

    def _continued(self, sheet: Sheet, strips: Sequence[Strip]) -> Iterator[list[Strip]]:
        look = self._looks[-1]
        title = f"{shortened(sheet.title, look.strong, _WIDTH * 0.6)}, continued"
        header = blocks.banner(_badge(sheet), title, "", _WIDTH, look)
        face, strips = fill(strips, _HEIGHT)
        yield face
        while strips:
            face, strips = fill(strips, _HEIGHT - height_of(header) - _GAP)
            yield [*header, *spaced(_GAP, face)]

    def _body(self, sheet: Sheet, look: Look) -> list[Strip]:
        said = (sheet.keywords, sheet.stats, sheet.derived, sheet.tables, sheet.equipment)
        key = (*said, sheet.rules, sheet.notes, look.size)
        if key not in self._bodies:
            boxes = replace(look, size=min(look.size, _LARGEST_IN_BOXES))
            self._bodies[key] = spaced(
                look.size * 0.45,
                paragraph(" · ".join(sheet.keywords), boxes.label, _WIDTH),
                blocks.stat_line(sheet.stats, _WIDTH, boxes, _stat_scale(sheet, look)),
                blocks.stat_line(sheet.derived, _WIDTH, boxes, 1.25),
                sheet_body.details(sheet, _WIDTH, look),
            )
        return self._bodies[key]

    def _health(self, sheet: Sheet) -> list[Strip]:
        health = (t for t in sheet.tracks if t.role is Role.HEALTH and tracks.has_boxes(t))
        return spaced(2, *(tracks.recorder(t, _WIDTH, self._look, named=True) for t in health))

    def _filler(self, sheet: Sheet, boxes: list[Strip], room: float) -> list[Strip]:
        """A use for the rest of a card: its picture, or else lines for notes and boxes to tick."""
        if sheet.figure:
            picture = fitted(sheet.figure, _WIDTH, room - _GAP, self._look)
            return [picture._replace(gap=(room + _GAP - picture.height) / 2)]
        foot = [stacked(boxes)] if height_of(boxes) + _GAP <= room else []
        room -= height_of(foot)
        roomy = room > _LEAST_FOR_NOTES
        lines = blocks.writing_lines("Notes", room - 2 * _GAP, _WIDTH, self._look) if roomy else []
        return [*spaced(_GAP, lines), Strip(room - height_of(lines) - _GAP * roomy), *foot]

    def _footer(self, corner: str) -> list[Mark]:
        top = _INSET + _HEIGHT + 3
        middle = top + 5.5
        army = shortened(self._army, _FOOTER_FONT, _WIDTH - width_of(corner, _COST_FONT) - 6)
        return [
            across(_INSET, top, _WIDTH, Pen(FAINT)),
            label(_INSET, middle, army, _FOOTER_FONT),
            label(_INSET + _WIDTH, middle, corner, _COST_FONT, "end"),
        ]

    def _back(self, sheet: Sheet) -> list[Mark]:
        # Picture cards are shuffled with the opponent's, so their backs must give nothing away.
        if sheet.figure:
            return card_backs.back(_NEUTRAL, None, self._game, "", "")
        return card_backs.back(self._look, _badge(sheet), sheet.title, self._army, self._game)


def _badge(sheet: Sheet) -> str | None:
    if sheet.number is not None:
        return str(sheet.number)
    return "" if sheet.tracks and not sheet.title else None


def _stat_scale(sheet: Sheet, look: Look) -> float:
    """A few short stats, on a card with room to spare, are its picture."""
    few = len(sheet.stats) <= 3 and all(len(stat.value) <= 4 for stat in sheet.stats)
    return 3.2 if few and not sheet.derived and look.size == _SIZES[0] else 1.75
