"""Forms for what a force does between battles."""

from typing import Any

from django import forms

from armory.schema_forms import form_field
from campaigns.forms import fields
from campaigns.forms.fields import Choice
from campaigns.ledger.events import Status
from campaigns.ledger.state import ForceState, State, UnitState
from campaigns.ledger.values import LONGEST_REASON, MOST_CHANGE, some
from campaigns.market import Market
from common.forms import TextField
from rulesets.core.army import LONGEST_NAME, Mark
from rulesets.core.profiles import fields_of


class RecruitForm(forms.Form):
    def __init__(self, data: Any, market: Market, state: State) -> None:
        super().__init__(data)
        ruleset = market.ruleset
        types = {
            name: f"{name}: {state.money(market.recruit_cost(unit))}"
            if state.terms.currency
            else name
            for name, unit in market.recruits.items()
        }
        self.fields["type"] = forms.ChoiceField(choices=types)
        self.fields["name"] = TextField(max_length=LONGEST_NAME, required=False)
        suggested = next((unit.stats for unit in market.recruits.values()), {})
        numbers = [(number, number) for number in sorted(set(suggested.values()), reverse=True)]
        labels = ruleset.assigned_stats.labels if ruleset.assigned_stats else {}
        for stat, label in labels.items():
            self.fields[f"stats.{stat}"] = forms.TypedChoiceField(
                label=label, choices=numbers, coerce=int, initial=suggested.get(stat)
            )
        for spec in fields_of(ruleset.unit_options):
            self.fields[f"options.{spec.key}"] = form_field(spec)
            self.initial[f"options.{spec.key}"] = spec.default

    def clean(self) -> dict[str, Any]:
        grouped: dict[str, Any] = {"stats": {}, "options": {}}
        for key, value in self.cleaned_data.items():
            group, _, name = key.partition(".")
            if not name:
                grouped[key] = value
            elif value not in (None, ""):
                grouped[group][name] = value
        return grouped


class PurchaseForm(forms.Form):
    item = TextField(max_length=LONGEST_NAME)
    quantity = fields.quantity()
    unit = forms.UUIDField(required=False)
    price = fields.money(required=False)


class LotForm(forms.Form):
    lot = forms.UUIDField()
    quantity = fields.quantity()
    unit = forms.UUIDField(required=False)
    to = forms.UUIDField(required=False)


class UnitNameForm(forms.Form):
    name = TextField(max_length=LONGEST_NAME, required=False)


class MarkForm(forms.Form):
    """An advance or an injury: one of the game's by name, or the player's own."""

    name = TextField(max_length=LONGEST_NAME)
    effect = TextField(label="What it does", max_length=LONGEST_REASON, required=False)
    stat = TextField(label="Stat that it adjusts", max_length=LONGEST_NAME, required=False)
    amount = fields.change("By")
    times = forms.IntegerField(min_value=1, max_value=MOST_CHANGE, required=False)
    was = TextField(max_length=LONGEST_NAME, required=False)

    def clean(self) -> None:
        if self.cleaned_data.get("stat") and not self.cleaned_data.get("amount"):
            raise forms.ValidationError("Say by how much the stat changes.")

    @property
    def mark(self) -> Mark:
        given = self.cleaned_data
        changes = ((given["stat"], given["amount"]),) if given["stat"] else ()
        return Mark(given["name"], given["effect"], changes)


class RulingForm(forms.Form):
    """About one unit, or with none about the force and its stash. Blank fields change nothing."""

    def __init__(
        self,
        data: Any,
        state: State,
        force: ForceState,
        market: Market,
        unit: UnitState | None,
        injuries: list[str] | None,
    ) -> None:
        """`injuries` is None where any name will do."""
        super().__init__(data)
        if unit:
            self._add_unit_fields(unit, injuries)
        else:
            if currency := state.terms.currency:
                label = f"Add {currency}, or take with a minus"
                self.fields["money"] = fields.money(signed=True, label=label, required=False)
            self.fields["league_points"] = fields.change("Add league points")
        lots = (unit.lots if unit else force.stash).items()
        self.fields["gift"] = _optional("Give equipment", list(market.equipment))
        self.fields["confiscated"] = Choice(
            ((key, some(lot.quantity, lot.kit.name)) for key, lot in lots),
            blank="–",
            label="Take equipment away",
        )
        self.fields["reason"] = fields.reason()

    def _add_unit_fields(self, unit: UnitState, injuries: list[str] | None) -> None:
        self.fields["experience"] = fields.change("Add experience")
        self.fields["points"] = fields.change("Add advances to spend")
        self.fields["morale"] = forms.IntegerField(label="Set morale", **fields.number_pad(200))
        self.fields["status"] = _optional("Make it", [s for s in Status if s is not unit.status])
        commission = "Take its commission away" if unit.officer else "Make it an officer"
        self.fields["officer"] = forms.TypedChoiceField(
            label="Rank",
            choices=[("", "–"), ("change", commission)],
            coerce=lambda _: not unit.officer,
            empty_value=None,
            required=False,
        )
        self.fields["injury"] = (
            TextField(label="Add an injury", max_length=LONGEST_NAME, required=False)
            if injuries is None
            else _optional("Add an injury", injuries)
        )
        self.fields["healed"] = _optional("Heal an injury", [mark.name for mark in unit.injuries])

    def clean(self) -> dict[str, Any]:
        given = {key: value for key, value in self.cleaned_data.items() if value not in (None, "")}
        return given | ({"injury": Mark(given["injury"])} if "injury" in given else {})


def _optional(label: str, names: list[str]) -> forms.ChoiceField:
    choices = {"": "–"} | {name: name for name in names}
    return forms.ChoiceField(label=label, choices=choices, required=False)
