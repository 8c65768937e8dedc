"""Forms made from a game's schemas."""

from collections.abc import Mapping
from typing import Any

from django import forms

from common.forms import TextField
from rulesets.core.errors import GameError
from rulesets.core.profiles import FieldSpec, Holds, Notation, Profile, fields_of, parse

_UNITS = {Notation.INCHES: " (inches)", Notation.DIE: " (sides)"}


class SchemaForm(forms.Form):
    """A field for each value of a schema. Once it is valid, `profile` holds what was entered.

    `choices` gives the values of text fields that the schema alone does not list.
    """

    profile: Profile

    def __init__(
        self,
        schema: type[Profile],
        data: Mapping[str, Any] | None = None,
        *,
        current: Profile | None = None,
        choices: Mapping[str, tuple[str, ...]] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(data, **options)
        self.schema = schema
        for spec in fields_of(schema):
            field = form_field(spec, (choices or {}).get(spec.key, ()))
            field.initial = shown_value(spec, getattr(current, spec.key, spec.default))
            self.fields[spec.key] = field

    def clean(self) -> None:
        if self.errors:
            return
        entered = ((spec.key, self.cleaned_data.get(spec.key)) for spec in fields_of(self.schema))
        values = {key: value for key, value in entered if value not in (None, "")}
        try:
            self.profile = parse(self.schema, values)
        except GameError as error:
            raise forms.ValidationError(list(error.problems)) from None

    def with_profile_as(self, name: str) -> dict[str, Any]:
        """The values of a subclass's own fields, with the schema's together under one name."""
        profile = self.profile.as_json()
        own = {key: value for key, value in self.cleaned_data.items() if key not in profile}
        return own | {name: profile}


def form_field(
    spec: FieldSpec, choices: tuple[str | int, ...] = (), *, blank: bool = False
) -> forms.Field:
    """With `blank`, a select can be left empty even if the schema wants a value."""
    label = spec.label + ("" if spec.choices else _UNITS.get(spec.notation, ""))
    common: dict[str, Any] = {"label": label, "help_text": spec.help, "required": spec.required}
    if choices := choices or spec.choices:
        options = [(choice, _option(spec, choice)) for choice in choices]
        if spec.many:
            return forms.MultipleChoiceField(
                choices=options, widget=forms.CheckboxSelectMultiple, **common
            )
        if blank or spec.nullable:
            options.insert(0, ("", "–"))
        return forms.ChoiceField(choices=options, **common)
    if spec.many:
        common["help_text"] = f"{spec.help} Put commas between them.".strip()
        return TextField(**common)
    if spec.holds is Holds.FLAG:
        common["required"] = False
        return forms.NullBooleanField(**common) if spec.nullable else forms.BooleanField(**common)
    if spec.holds is Holds.TEXT:
        return TextField(max_length=spec.longest, **common)
    common.update(min_value=spec.lowest, max_value=spec.highest)
    return forms.IntegerField(**common) if spec.holds is Holds.WHOLE else forms.FloatField(**common)


def shown_value(spec: FieldSpec, value: Any) -> Any:
    if spec.many and not spec.choices:
        return ", ".join(map(str, value or ()))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _option(spec: FieldSpec, choice: str | int) -> str:
    text = spec.write(choice)
    return text[:1].upper() + text[1:].replace("_", " ") if isinstance(choice, str) else text
