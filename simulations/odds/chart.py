"""A damage distribution as the bars of a chart and the rows of its table."""

from dataclasses import dataclass

from rulesets.core.odds import Outcome

_MOST_BARS = 16
# Amounts rarer than this, at the far end, are left to the table.
_TOO_RARE_TO_SEE = 0.0005


@dataclass(frozen=True)
class Bar:
    amount: int
    chance: float
    at_least: float
    height: int
    """As a percentage of the tallest."""
    kills: bool


def distribution(outcome: Outcome) -> list[Bar]:
    tallest, bars, at_least = max(outcome.damage.values()), [], 0.0
    for amount, chance in sorted(outcome.damage.items(), reverse=True):
        at_least = min(1.0, at_least + chance)
        # The amounts that kill are those from which the chances add up to the chance to kill.
        kills = amount > 0 and at_least <= outcome.kill * (1 + 1e-9)
        bars.append(Bar(amount, chance, at_least, round(100 * chance / tallest), kills))
    return bars[::-1]


def worth_drawing(bars: list[Bar]) -> list[Bar]:
    return bars if len(bars) <= _MOST_BARS else [b for b in bars if b.at_least >= _TOO_RARE_TO_SEE]
