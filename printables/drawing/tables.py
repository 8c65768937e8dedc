"""Tables of any width, in a space of any width."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from printables.drawing.look import FAINT, MUTED, SMALLEST_TYPE, Font, Look
from printables.drawing.marks import Box, Group, Pen, across
from printables.drawing.strips import Strip, beside, kept, padded, reprising, together
from printables.drawing.text import Align, Span, longest_word, mixed, paragraph, width_of
from rulesets.core.sheets import Table

_BLANKS = ("", "-", "–", "—")
_GOES_WITHOUT_SAYING = re.compile("|description|text|.* details", re.IGNORECASE)
_SHORT_CELL = 7
_LONGEST_CENTRED = 12
_FIRST_COLUMN_SHARE = 0.3
_MOST_LINES_IN_A_CELL = 3


class Grid:
    """Columns of known widths, which rows of any content are set in."""

    def __init__(self, widths: Sequence[float], look: Look) -> None:
        self.look = look
        self.width = sum(widths)
        self.inset = self.inset_for(look)
        self.lefts = [left + self.inset for left in accumulate(widths[:-1], initial=0.0)]
        self.rooms = [width - 2 * self.inset for width in widths]

    @staticmethod
    def inset_for(look: Look) -> float:
        return look.size * 0.27

    def head(self, labels: Sequence[str], aligns: Sequence[Align] = ()) -> list[Strip]:
        cells = [
            paragraph(text, self.look.label, room, aligns[index] if aligns else "start")
            for index, (text, room) in enumerate(zip(labels, self.rooms, strict=True))
        ]
        strips = padded(beside(list(zip(self.lefts, cells, strict=True))), self.look.size * 0.2)
        wash = Pen(fill=self.look.wash)
        return kept(
            Strip(strip.height, [Box(0, 0, self.width, strip.height, wash), *strip.marks])
            for strip in strips
        )

    def row(
        self, cells: Sequence[Sequence[Strip]], under: Sequence[Strip] = (), padding: float = 0.17
    ) -> list[Strip]:
        """Cells, then anything that runs the whole width below them, then a hairline."""
        content = beside(list(zip(self.lefts, cells, strict=True)))
        content += self.indented(under)
        *strips, last = padded(content, self.look.size * padding)
        hairline = across(0, last.height, self.width, Pen(FAINT))
        ruled = [*strips, last._replace(marks=[*last.marks, hairline])]
        if strips:
            ruled[0] = ruled[0]._replace(keep=True)
        return together(ruled, self.look.size * 7)

    def indented(self, lines: Sequence[Strip]) -> list[Strip]:
        return [line._replace(marks=[Group(self.inset, 0, line.marks)]) for line in lines]

    def with_head(self, head: Sequence[Strip], rows: Sequence[Sequence[Strip]]) -> list[Strip]:
        return [*head, *reprising(head, (strip for row in rows for strip in row))]


def table(content: Table, width: float, look: Look) -> list[Strip]:
    """A table. Columns that do not fit, and those full of prose, go under each row instead."""
    count = max(1, len(content.columns), *map(len, content.rows))
    labels, *rows = ((*row, *[""] * (count - len(row))) for row in (content.columns, *content.rows))
    title = content.title
    # A head can carry the title, which saves a line on a card.
    if labels[0] in ("", "Name") or labels[0].casefold() in title.casefold():
        labels, title = (title or labels[0], *labels[1:]), ""
    columns = _Columns(labels, rows, width, look)
    while columns.crowded and columns.look.size > SMALLEST_TYPE:
        columns = _Columns(labels, rows, width, replace(look, size=columns.look.size - 0.5))
    if columns.crowded:
        columns = _Columns(labels, rows, width, columns.look, names_above=True)
        title = " · ".join(filter(None, (title, labels[0])))
    grid = Grid(columns.widths(), columns.look)
    head = grid.head([labels[index] for index in columns.shown], columns.aligns)
    return [
        *kept(paragraph(title, look.label if columns.names_above else look.strong, width)),
        *grid.with_head(head, [columns.row(grid, row) for row in rows]),
        *(padded(paragraph(content.note, look.small, width), 1.5) if content.note else ()),
    ]


def shared_out(width: float, least: Sequence[float], ideal: Sequence[float]) -> list[float]:
    """Columns that want little more than their least get it, so that only the widest wrap."""
    spare = width - sum(least)
    if spare < 0:
        return [each * width / sum(least) for each in least]
    widths = list(least)
    waiting = sorted(range(len(widths)), key=lambda index: ideal[index] - least[index])
    for served, index in enumerate(waiting):
        given = min(ideal[index] - least[index], spare / (len(waiting) - served))
        widths[index] += given
        spare -= given
    return [each + spare / len(widths) for each in widths]


def _unbroken_width(text: str, font: Font) -> float:
    return width_of(text, font) if len(text) <= _SHORT_CELL else longest_word(text, font)


class _Columns:
    """Chooses which columns of a table stand side by side, and how wide each is."""

    def __init__(
        self,
        labels: Sequence[str],
        rows: Sequence[Sequence[str]],
        width: float,
        look: Look,
        *,
        names_above: bool = False,
    ) -> None:
        """With `names_above`, the first cell of a row has a line of its own, to make room."""
        self.labels, self.width, self.look, self.names_above = labels, width, look, names_above
        self.ideal: list[float] = []
        self.least: list[float] = []
        columns = list(zip(labels, *rows, strict=True))
        for index, (label, *cells) in enumerate(columns):
            self._measure(label, cells, self._font(index), first=index == 0)
        terse = {
            index
            for index, (_, *cells) in enumerate(columns)
            if index and all(len(cell) <= _LONGEST_CENTRED for cell in cells)
        }
        self.shown = list(range(names_above, len(labels)))
        while len(self.shown) > 1 and sum(self.least[index] for index in self.shown) > width:
            movable = (index for index in self.shown if index)
            self.shown.remove(max(movable, key=lambda i: (i not in terse, self.least[i], i)))
        self.aligns: list[Align] = ["middle" if i in terse else "start" for i in self.shown]
        self.crowded = not terse.issubset(self.shown)

    def _font(self, column: int) -> Font:
        return self.look.body if column else self.look.strong

    def _measure(self, label: str, cells: Sequence[str], font: Font, *, first: bool) -> None:
        texts = [(label, self.look.label), *((cell, font) for cell in cells)]
        ideal = max(self.look.size, *(width_of(*text) for text in texts))
        least = max(self.look.size, *(_unbroken_width(*text) for text in texts))
        if first:
            least = min(max(least, ideal / 2), self.width * _FIRST_COLUMN_SHARE)
        else:
            least = max(least, ideal / _MOST_LINES_IN_A_CELL)
            # A cell that would take half the table reads better as a line of its own.
            least = self.width if least > self.width / 2 else least
        insets = 2 * Grid.inset_for(self.look)
        self.ideal.append(max(ideal, least) + insets)
        self.least.append(least + insets)

    def widths(self) -> list[float]:
        least, ideal = ([each[i] for i in self.shown] for each in (self.least, self.ideal))
        return shared_out(self.width, least, ideal)

    def row(self, grid: Grid, cells: Sequence[str]) -> list[Strip]:
        shown = [
            paragraph(cells[index], self._font(index), room, align)
            for index, room, align in zip(self.shown, grid.rooms, self.aligns, strict=True)
        ]
        spans: list[Span] = []
        for index, cell in enumerate(cells[1:], start=1):
            if cell not in _BLANKS and index not in self.shown:
                if not _GOES_WITHOUT_SAYING.fullmatch(self.labels[index]):
                    spans.append((f"{self.labels[index]}: ", self.look.font(colour=MUTED)))
                spans.append((f"{cell}  ", self.look.body))
        under = mixed(spans, self.width - 2 * grid.inset) if spans else []
        name = cells[0] if self.names_above else ""
        above = kept(grid.indented(paragraph(name, self.look.strong, self.width - 2 * grid.inset)))
        # An empty row is there to be written in.
        return [*above, *grid.row(shown, under, padding=0.17 if any(cells) else 0.95)]
