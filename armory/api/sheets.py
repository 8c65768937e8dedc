"""Sheets and figures in the API."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from armory.svg import svg
from rulesets.core.costs import Costs, json_costs
from rulesets.core.profiles import Profile
from rulesets.core.shapes import Figure
from rulesets.core.sheets import Role


@extend_schema_field({"type": "object", "additionalProperties": {"type": "number"}})
class CostsField(s.Field[Costs, Any, Any, Any]):
    """Each currency's name, and the amount."""

    def to_representation(self, value: Costs) -> Any:
        return json_costs(value)


@extend_schema_field({"type": "object", "additionalProperties": {}})
class ProfileField(s.Field[Profile, Any, Any, Any]):
    """A game's own values. The game's `schemas` say what they are."""

    def to_representation(self, value: Profile) -> Any:
        return value.as_json()


def texts() -> s.ListField:
    return s.ListField(child=s.CharField(allow_blank=True))


class FigureSerializer(s.Serializer[Figure]):
    title = s.CharField()
    width = s.FloatField()
    height = s.FloatField()
    svg = s.SerializerMethodField(help_text="Its colours are the site's CSS variables.")

    def get_svg(self, figure: Figure) -> str:
        return svg(figure)


class LabelledSerializer(s.Serializer[Any]):
    # A serializer is a field too, and the stubs give a field's own `label` as text.
    label = s.CharField()  # type: ignore[assignment]


class ChanceSerializer(LabelledSerializer):
    key = s.CharField()
    probability = s.FloatField()


class StatSerializer(LabelledSerializer):
    value = s.CharField()
    help = s.CharField()


class TableSerializer(s.Serializer[Any]):
    title = s.CharField()
    columns = texts()
    rows = s.ListField(child=texts())
    note = s.CharField()


class RuleSerializer(s.Serializer[Any]):
    name = s.CharField()
    text = s.CharField()


class ThresholdSerializer(LabelledSerializer):
    lowest = s.IntegerField()
    highest = s.IntegerField()
    alarming = s.BooleanField()


class TrackSerializer(LabelledSerializer):
    key = s.CharField()
    start = s.IntegerField()
    lowest = s.IntegerField()
    highest = s.IntegerField()
    step = s.IntegerField()
    choices = texts()
    resets = s.BooleanField()
    role = s.ChoiceField([role.value for role in Role])
    thresholds = ThresholdSerializer(many=True)


class SheetSerializer(s.Serializer[Any]):
    title = s.CharField()
    subtitle = s.CharField()
    number = s.IntegerField(allow_null=True)
    costs = CostsField()
    keywords = texts()
    stats = StatSerializer(many=True)
    derived = StatSerializer(many=True)
    tables = TableSerializer(many=True)
    equipment = texts()
    rules = RuleSerializer(many=True)
    tracks = TrackSerializer(many=True)
    notes = s.CharField()
