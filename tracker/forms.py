import re
from collections.abc import Iterable, Mapping
from typing import Any
from uuid import UUID

from django import forms

from armory.schema_forms import form_field
from armybuilder.selectors import Choices
from rulesets.core.at_table import Piece
from rulesets.core.helpers import Throw
from rulesets.core.profiles import fields_of
from tracker.consulting import Consultation
from tracker.results import likely_winner
from tracker.services.stealth import ACTIONS
from tracker.sitting import Sitting

DRAW = "draw"


class ArmyForm(forms.Form):
    def __init__(self, choices: Choices, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["army"] = forms.ChoiceField(choices=choices)


class EndForm(forms.Form):
    """One army alone has nobody to beat, so it is not asked."""

    def __init__(self, sitting: Sitting, *args: Any) -> None:
        super().__init__(*args)
        if len(sitting.seats) > 1:
            self.fields["winner"] = forms.TypedChoiceField(
                label="Who won?",
                choices=[*((str(seat.id), seat.name) for seat in sitting.seats), (DRAW, "A draw")],
                coerce=lambda chosen: None if chosen == DRAW else UUID(chosen),
                initial=str(likely_winner(sitting) or DRAW),
                widget=forms.RadioSelect,
            )


class OrderForm(forms.Form):
    action = forms.ChoiceField(choices=[(action, action) for action in ACTIONS])
    unit = forms.UUIDField()
    x = forms.FloatField(required=False, label="Across")
    y = forms.FloatField(required=False, label="Down")
    roll = forms.IntegerField(required=False, label="Your roll")


class HelperForm(forms.Form):
    """Who and what a helper is asked about. A choice that no longer suits is dropped."""

    def __init__(self, asked: Consultation, data: Mapping[str, Any]) -> None:
        occasion, helper = asked.occasion, asked.helper
        subjects = {
            "seat": ("Army", [(side.army.id, side.army.name) for side in asked.sides]),
            "unit": ("Unit", _named(asked.pieces)),
            "target": ("Target", _named(asked.targets)),
            "weapon": ("Weapon", [(name, name) for name in asked.weapons if name]),
        }
        values = dict(data.items()) | {
            "seat": occasion.side.army.id,
            "unit": occasion.piece.id,
            "target": occasion.target.id,
            "weapon": occasion.weapon,
        }
        super().__init__(values)
        for name, (label, choices) in subjects.items():
            if len(choices) > 1 or (choices and name != "seat"):
                self.fields[name] = forms.ChoiceField(label=label, choices=choices)
        self.helper = helper
        specs = {spec.key: spec for spec in fields_of(helper.settings)}
        known, offered = helper.known(occasion), helper.choices(occasion)
        for key in helper.asked:
            spec = specs[key]
            field = self.fields[key] = form_field(spec, offered.get(key, ()))
            field.help_text = ""
            if isinstance(field, forms.ChoiceField):
                options = [
                    (str(c), str(c).replace("_", " ").capitalize())
                    for c in offered.get(key, spec.choices)
                ]
                field.choices = [("", "As tracked")] * (key in known) + options
                if not field.valid_value(values.get(key)):
                    values[key] = ""
            elif (usual := known.get(key, spec.default)) is not None:
                field.widget.attrs["placeholder"] = usual

    @property
    def settings(self) -> dict[str, Any]:
        entered = ((key, self.cleaned_data[key]) for key in self.helper.asked)
        return {key: value for key, value in entered if value not in (None, "")}


def _named(pieces: list[Piece]) -> list[tuple[Any, str]]:
    several = len({piece.army.id for piece in pieces}) > 1
    return [(p.id, f"{p.label} ({p.army.name})" if several else p.label) for p in pieces]


def typed_dice(throws: Iterable[Throw], data: Mapping[str, Any]) -> list[list[int]]:
    """Dice of one digit may be run together, as 462. Anything but a digit parts the rest."""
    return [
        [int(roll) for roll in re.findall(_digits(throw), data.get(f"throw-{index}", ""))]
        for index, throw in enumerate(throws)
    ]


def _digits(throw: Throw) -> str:
    return "[0-9]" if throw.die.faces[-1] < 10 else "[0-9]{1,9}"
