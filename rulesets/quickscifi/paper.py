"""The activation deck, the markers and the map."""

from dataclasses import replace

from rulesets.core.army import Army
from rulesets.core.paper import table_map, unit_counter
from rulesets.core.shapes import Ellipse, Figure, Ink, Label, Point, Polygon, Shape, Style
from rulesets.core.sheets import Rule, Sheet
from rulesets.quickscifi.profiles import ArmyOptions, HouseValues
from rulesets.quickscifi.squad import cards, special_of

_OBJECTIVE = Style(Ink.BLUE, Ink.BLUE, tint=0.15, dashed=True)
OBJECTIVE_KEY = Figure(1, 1, (Ellipse((0.5, 0.5), (0.5, 0.5), _OBJECTIVE),), "Objective")
_CARD_RULE = Rule("On this card", "Move, shoot or rally with any one unit.")


def activation_deck(army: Army) -> tuple[Sheet, ...]:
    """This army's cards, which are shuffled together with the opponent's."""
    colour, count = ArmyOptions.of(army.options).card_colour, cards(army)
    face = _card_face(colour)
    return tuple(
        Sheet(
            title="Activation",
            subtitle=f"{colour.capitalize()} card {number} of {count}",
            rules=(_CARD_RULE,),
            figure=face,
        )
        for number in range(1, count + 1)
    )


def counters(army: Army) -> tuple[Figure, ...]:
    checks_morale = sum(not special_of(unit).fearless for unit in army.units)
    objectives = ArmyOptions.of(army.options).objectives
    return (
        *(unit_counter(unit) for unit in army.units),
        *[_marker("Shot at", Ink.AMBER)] * checks_morale,
        *[_marker("Pinned", Ink.RED)] * checks_morale,
        *[_marker("Free rally", Ink.GREEN)] * min(checks_morale, 3),
        *[_marker("Objective", Ink.BLUE)] * objectives,
    )


def objective_spots(count: int, width: float, depth: float) -> list[Point]:
    """Evenly along the centre line."""
    return [(width * (number + 1) / (count + 1), depth / 2) for number in range(count)]


def objective_ring(centre: Point, reach: float) -> Ellipse:
    return Ellipse(centre, (reach, reach), _OBJECTIVE)


def battle_map(army: Army) -> Figure:
    house, options = HouseValues.of(army.house_values), ArmyOptions.of(army.options)
    width, depth = house.table_width, house.table_depth
    table = table_map(width, depth, zone=house.deployment_zone, title='One square is 1"')
    if not options.objectives:
        return table
    margin, reach = (table.width - width) / 2, house.objective_reach
    spots = objective_spots(options.objectives, width, depth)
    rings = (objective_ring((margin + x, margin + y), reach) for x, y in spots)
    return replace(table, shapes=(*table.shapes, *rings), legend=(*table.legend, OBJECTIVE_KEY))


def _card_face(colour: str) -> Figure:
    """The two sides differ in shape too, so that a grey print still tells them apart."""
    ink = Ink.RED if colour == "red" else Ink.TEXT
    style = Style(ink, ink, weight=3, tint=0.12)
    suit: Shape = Ellipse((5, 6), (4.4, 4.4), style)
    if colour == "red":
        suit = Polygon(((5, 0.4), (9.6, 6), (5, 11.6), (0.4, 6)), style)
    name = Label((5, 6), colour.upper(), 2, ink, bold=True)
    return Figure(10, 12, (suit, name), title=f"A {colour} activation card")


def _marker(text: str, ink: Ink) -> Figure:
    ring = Ellipse((0.375, 0.375), (0.34, 0.34), Style(ink, ink, weight=1.5, tint=0.1))
    return Figure(0.75, 0.75, (ring, Label((0.375, 0.375), text, 0.13, bold=True)), title=text)
