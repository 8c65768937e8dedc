"""Geometry for the games' referees. It shares no code, and no method, with the engine's."""

from dataclasses import dataclass, replace
from itertools import pairwise
from math import cos, dist, sin, tau

SLACK = 1e-4


class Foul(AssertionError):
    """Something in a battle's log that the rules forbid."""


def require(condition, foul):
    if not condition:
        raise Foul(foul)


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float
    height: float = 1
    traits: int = 1
    kind: int = 0

    def holds(self, point):
        return self.left < point[0] < self.right and self.top < point[1] < self.bottom

    def distance_to(self, point):
        x, y = point
        return dist(point, (min(max(x, self.left), self.right), min(max(y, self.top), self.bottom)))

    def length_inside(self, start, end):
        """Cut the line wherever it meets a side, and add up the pieces whose middles are inside."""
        cuts = {0, 1}
        for axis, sides in enumerate([(self.left, self.right), (self.top, self.bottom)]):
            if span := end[axis] - start[axis]:
                cuts |= {min(1, max(0, (side - start[axis]) / span)) for side in sides}
        pieces = pairwise(sorted(cuts))
        inside = sum(b - a for a, b in pieces if self.holds(along(start, end, (a + b) / 2)))
        return inside * dist(start, end)

    def is_crossed(self, start, end):
        return self.length_inside(start, end) > SLACK

    def stops_base(self, start, end, radius):
        """Whether a round base that moves in a straight line would overlap the box."""
        corners = [(x, y) for x in (self.left, self.right) for y in (self.top, self.bottom)]
        gaps = [distance_to_line(corner, start, end) for corner in corners]
        nearest = min(*gaps, self.distance_to(start), self.distance_to(end))
        return nearest < radius - SLACK or self.is_crossed(start, end)


def boxes_of(terrain):
    return [Box(*area) for area in terrain.tolist()]


def along(start, end, share):
    return tuple(a + (b - a) * share for a, b in zip(start, end, strict=True))


def distance_to_line(point, start, end):
    if start == end:
        return dist(point, start)
    share = (complex(*point) - complex(*start)) / (complex(*end) - complex(*start))
    return dist(point, along(start, end, min(1, max(0, share.real))))


def bases_see(boxes, start, end, radius, points=24):
    """Whether a clear line joins two of so many points on the rims of two bases."""
    near = [box for box in boxes if box.stops_base(start, end, radius)]
    rim = [(radius * cos(tau * n / points), radius * sin(tau * n / points)) for n in range(points)]
    lines = (
        ((start[0] + a, start[1] + b), (end[0] + c, end[1] + d)) for a, b in rim for c, d in rim
    )
    return any(not any(box.is_crossed(*line) for box in near) for line in lines)


def tampered(recording, index, **values):
    """The recording with one event changed, to show that a referee notices."""
    events = list(recording.events)
    events[index] = events[index]._replace(**values)
    return replace(recording, events=tuple(events))


def as_widened(recording):
    """The recording with the width that its table really had among its house values."""
    width = {"table_width": float(recording.battle.table.width)}
    house_values = recording.contest.house_values.model_copy(update=width)
    return replace(recording, contest=replace(recording.contest, house_values=house_values))
