"""Each action, order, ability and trait, in the one wording that every card uses."""

from collections.abc import Iterable

from rulesets.core.sheets import Rule
from rulesets.core.words import inches
from rulesets.polydice import rules

_TERMS = {
    "Mark target": (
        f"Action. Put a targeting token on a unit within {inches(rules.MARK_RANGE)}. It stays "
        "until that unit moves."
    ),
    "Medkit": "Action. Remove all damage from another friendly Infantry unit in base contact.",
    "Hide": f"Action. Eva is {rules.HIDDEN_EVA} until this unit moves or attacks.",
    "Orders": (
        f"Action. Give one order to friendly Infantry within {inches(rules.ORDER_RANGE)}, this "
        "unit included."
    ),
    "Ready": "Order. Eva −1 for this turn.",
    "Aim": "Order. Re-roll each missed attack die once, this turn.",
    "Fire": "Order. Any that are fresh and have not attacked now attack one target, and exhaust.",
    "Bodyguard": (
        "Before a ranged attack on this unit is rolled, a friendly Infantry unit within "
        f"{inches(rules.BODYGUARD_RANGE)} may move into contact and take it instead."
    ),
    "Artillery": f"May use d{rules.TOKEN_DIE} as its Acc against a unit with a targeting token.",
    "Slow": "The attack takes both actions.",
    "Quick": "May attack twice in an activation, for one action each.",
    "Indirect": "The attack needs no line of sight.",
}
_ORDERS = ("Ready", "Aim", "Fire")


def explained(terms: Iterable[str]) -> tuple[Rule, ...]:
    """The rules for these terms, in the glossary's order."""
    wanted = set(terms)
    if "Orders" in wanted:
        wanted.update(_ORDERS)
    return tuple(Rule(term, text) for term, text in _TERMS.items() if term in wanted)


def meaning(term: str) -> str:
    return _TERMS[term]
