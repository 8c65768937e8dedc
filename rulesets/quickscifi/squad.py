"""A unit's values once its special and its service are counted."""

from dataclasses import dataclass

from rulesets.core.army import Army, Unit
from rulesets.core.profiles import held
from rulesets.quickscifi.profiles import Special, UnitClass, UnitOptions
from rulesets.quickscifi.rules import MOST_DICE, MOST_FIGURES, dice_pool, halved

CAMPAIGN_STATS = ("figures", "move", "range", "dice", "nerve")
_MOST_INCHES = 120
_MOST_NERVE = 6


@dataclass(frozen=True, kw_only=True)
class Squad:
    """Infantry, cavalry or a vehicle, whose hits the rules treat as figures."""

    figures: int
    move: int
    range: int
    """0 if it attacks only in contact."""
    extra_dice: int
    nerve: int
    special: Special
    fielded_as: str

    @property
    def figure_word(self) -> str:
        return "hit" if self.fielded_as == "vehicle" else "figure"

    def dice(self, figures_left: int) -> int:
        return dice_pool(figures_left, self.special.double_dice, self.extra_dice)


def squad(unit: Unit, special: Special | None = None) -> Squad:
    """The unit as it is, or as it would be with another special."""
    special = special or special_of(unit)
    unit_class = UnitClass.of(unit.profile)
    figures = (special.figures or unit_class.figures) * (2 if special.double_figures else 1)
    move = halved(special.move or unit_class.move, special.half_move)
    reach = halved(special.range or unit_class.range, special.half_range)
    return Squad(
        figures=held(figures + unit.change("figures"), 1, MOST_FIGURES),
        move=held(move + unit.change("move"), 1, _MOST_INCHES),
        range=0 if special.contact_only else held(reach + unit.change("range"), 1, _MOST_INCHES),
        extra_dice=held(unit.change("dice"), -MOST_DICE, MOST_DICE),
        nerve=held(unit.change("nerve"), -_MOST_NERVE, _MOST_NERVE),
        special=special,
        fielded_as=UnitOptions.of(unit.options).fielded_as,
    )


def special_of(unit: Unit) -> Special:
    """An illegal unit with several specials has the effects of them all, each once."""
    effects: dict[str, int] = {}
    for _, special in unit.carried(Special):
        for key, value in special.model_dump(exclude_defaults=True).items():
            effects[key] = max(value, effects.get(key, 0))
    return Special.model_validate(effects)


def cards(army: Army) -> int:
    """The army's share of the activation deck."""
    return sum(1 + special_of(unit).extra_cards for unit in army.units)


def starting_hits(army: Army) -> int:
    return sum(squad(unit).figures for unit in army.units)
