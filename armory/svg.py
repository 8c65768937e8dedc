"""Draws a game's neutral shapes as SVG, in the page's own colours."""

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from rulesets.core.shapes import Ellipse, Figure, Ink, Label, Line, Polygon, Shape, Style

_COLOURS = {
    Ink.TEXT: "var(--ink)",
    Ink.MUTED: "var(--muted)",
    Ink.FAINT: "var(--rule)",
    Ink.PAPER: "var(--surface)",
    Ink.ARMY: "var(--army)",
    Ink.RED: "light-dark(#b3362a, #f08a7c)",
    Ink.BLUE: "light-dark(#2b5f9e, #86b4ea)",
    Ink.GREEN: "light-dark(#3c7a3c, #8fcb8a)",
    Ink.AMBER: "light-dark(#b37a0e, #e8bc5c)",
    None: "none",
}


def svg(figure: Figure) -> SafeString:
    return format_html(
        '<svg class="drawing" viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg>',
        _number(figure.width),
        _number(figure.height),
        figure.title,
        shapes_of(figure),
    )


def shapes_of(figure: Figure) -> SafeString:
    """The inside of the SVG, for a page that draws more on top."""
    return format_html_join("", "{}", ((_element(shape),) for shape in figure.shapes))


def _element(shape: Shape) -> SafeString:
    match shape:
        case Line(points, style) | Polygon(points, style):
            return format_html(
                '<{} points="{}" style="{}"/>',
                "polyline" if isinstance(shape, Line) else "polygon",
                " ".join(f"{_number(x)},{_number(y)}" for x, y in points),
                _css(style),
            )
        case Ellipse(centre, radii, style):
            numbers = map(_number, (*centre, *radii))
            return format_html(
                '<ellipse cx="{}" cy="{}" rx="{}" ry="{}" style="{}"/>', *numbers, _css(style)
            )
        case Label(at, text, size, ink, bold, anchor):
            # Drawn large and scaled down, because browsers round very small font sizes up.
            return format_html(
                '<text transform="translate({} {}) scale({})" font-size="100" font-weight="{}" '
                'text-anchor="{}" dominant-baseline="central" style="fill:{}">{}</text>',
                *map(_number, (*at, size / 100)),
                600 if bold else 400,
                anchor,
                _COLOURS[ink],
                text,
            )


def _css(style: Style) -> str:
    css = f"fill:{_COLOURS[style.fill]};stroke:{_COLOURS[style.stroke]}"
    if style.stroke:
        css += f";stroke-width:{_number(style.weight * 1.33)}"
    if style.fill and style.tint < 1:
        css += f";fill-opacity:{_number(style.tint)}"
    return css + (";stroke-dasharray:4 3" if style.dashed else "")


def _number(value: float) -> str:
    return f"{value:.5g}"
