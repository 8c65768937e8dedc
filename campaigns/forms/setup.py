"""Forms for setting a campaign up and entering it."""

from collections.abc import Iterable, Iterator
from typing import Any
from uuid import UUID

from django import forms

from accounts.models import User
from armory.schema_forms import SchemaForm
from armory.selectors import listed_armories
from armybuilder.selectors import army_choices
from campaigns.forms.fields import Choice, ManyChoices, money, reason
from campaigns.ledger.house_values import GROUPS, HouseValues
from campaigns.ledger.state import ForceState
from campaigns.ledger.territory import LONGEST_PLACE, WIDEST_MAP
from campaigns.ledger.values import MOST_ROUNDS, Terms
from campaigns.models.campaign import LONGEST_DESCRIPTION
from campaigns.selectors import Visit
from campaigns.services.campaigns import SUGGESTED_ROUNDS
from common.forms import TextField
from rulesets.core.army import LONGEST_NAME, MOST_UNITS
from rulesets.registry import all_rulesets, ruleset_for

LONGEST_MAP = WIDEST_MAP**2 * (LONGEST_PLACE + 4)


class DetailsForm(forms.Form):
    name = TextField(max_length=LONGEST_NAME)
    description = TextField(max_length=LONGEST_DESCRIPTION, multiline=True, required=False)


class TermsForm(SchemaForm):
    """The limits of a campaign, and its house values in groups."""

    def __init__(self, data: Any, terms: Terms | None) -> None:
        super().__init__(HouseValues, data, current=terms.house if terms else None)
        self._house_values = list(self.fields)
        if terms is None or terms.currency:
            self.fields["budget"] = money(required=bool(terms))
        self.fields["unit_limit"] = forms.IntegerField(
            label="Units in a battle", min_value=1, max_value=MOST_UNITS, required=False
        )
        self.fields["rounds"] = forms.IntegerField(
            min_value=1, max_value=MOST_ROUNDS, initial=SUGGESTED_ROUNDS
        )
        if terms:
            budget = f"{terms.budget.normalize():f}"
            self.initial = {
                "budget": budget,
                "unit_limit": terms.unit_limit,
                "rounds": terms.rounds,
            }

    def clean(self) -> None:
        everything = self.cleaned_data
        self.cleaned_data = {key: everything.pop(key, None) for key in self._house_values}
        super().clean()
        self.cleaned_data = everything | (
            {} if self.errors else {"house_values": dict(self.profile)}
        )

    def limits(self) -> list[forms.BoundField]:
        return [self[key] for key in ("budget", "unit_limit", "rounds") if key in self.fields]

    def groups(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        starts = [self._house_values.index(first) for first in GROUPS]
        for title, start, end in zip(GROUPS.values(), starts, [*starts[1:], None], strict=True):
            yield title, [self[key] for key in self._house_values[start:end]]


class _GameSelect(forms.Select):
    """Marks the games whose currency must be named, so that only they are asked for one."""

    def create_option(self, name: str, value: Any, *args: Any, **options: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **options)
        option["attrs"]["data-rosters"] = not ruleset_for(value.partition(" ")[0]).has_armory
        return option


class NewCampaignForm(TermsForm):
    def __init__(self, data: Any, actor: User) -> None:
        super().__init__(data, None)
        rulesets = [ruleset for ruleset in all_rulesets() if ruleset.career]
        games = {ruleset.key: ruleset.name for ruleset in rulesets}
        for row in listed_armories(actor):
            if not row.built_in and row.game in games:
                games[f"{row.game} {row.id}"] = f"{games[row.game]}, with {row.name}"
        self.fields["name"] = TextField(max_length=LONGEST_NAME)
        self.fields["game"] = forms.ChoiceField(choices=games, widget=_GameSelect)
        for key in ("budget", "unit_limit"):
            self.fields[key].widget.attrs["placeholder"] = "The game's own"
        if not all(ruleset.has_armory for ruleset in rulesets):
            self.fields["currency"] = TextField(
                label="Currency",
                max_length=LONGEST_NAME,
                required=False,
                help_text="As the rosters spell it, such as pts. Leave it empty for no money.",
            )

    def clean(self) -> None:
        super().clean()
        game, _, armory = self.cleaned_data.get("game", "").partition(" ")
        self.cleaned_data |= {"game": game, "armory": UUID(armory) if armory else None}


class MapForm(forms.Form):
    map = TextField(
        max_length=LONGEST_MAP,
        multiline=True,
        required=False,
        widget=forms.Textarea({"rows": 7, "wrap": "off"}),
        help_text=(
            "A row of hexagons on each line, with commas between the names and a dash for a gap. "
            "Leave it empty to play without territory."
        ),
    )


class TerritoryForm(forms.Form):
    def __init__(self, data: Any, seen: Visit) -> None:
        super().__init__(data)
        names = seen.campaign.territories.values_list("name", "name")
        forces = seen.forces().filter(withdrawn=False).values_list("id", "name")
        self.fields["territory"] = forms.ChoiceField(choices=list(names))
        self.fields["holder"] = Choice(forces, blank="Nobody")
        self.fields["reason"] = reason()


class NameForm(forms.Form):
    name = TextField(max_length=LONGEST_NAME)


class ArchiveForm(forms.Form):
    file = forms.FileField(label="Campaign archive")


def _entry_fields(seen: Visit) -> Iterable[tuple[str, forms.Field]]:
    own_name = "Leave it empty to keep the name that it has."
    yield "name", TextField(max_length=LONGEST_NAME, required=False, help_text=own_name)
    if seen.organises:
        playing = seen.forces().filter(withdrawn=False, member__isnull=False)
        free = seen.campaign.members.exclude(id__in=playing.values("member"))
        yield "member", Choice(free.values_list("id", "name"), label="Played by")
        waive = "Let it in even if it breaks a rule or the budget"
        yield "despite_problems", forms.BooleanField(label=waive, required=False)


class EntryForm(forms.Form):
    def __init__(self, data: Any, files: Any, actor: User, seen: Visit, **options: Any) -> None:
        super().__init__(data, files, **options)
        # A force from another campaign comes in as veterans, by a form of its own.
        groups = [
            (heading, armies)
            for heading, armies in army_choices(actor, seen.campaign.game)
            if not armies[0][0].startswith("force:")
        ]
        self.fields["army"] = forms.ChoiceField(choices=groups, required=False)
        self.fields["file"] = forms.FileField(label="Or an army file", required=False)
        self.fields.update(_entry_fields(seen))


class VeteransForm(forms.Form):
    def __init__(self, data: Any, seen: Visit, force: ForceState, costs: dict[UUID, str]) -> None:
        super().__init__(data)
        units = [(u.id, f"{u.label}, level {u.level} {costs[u.id]}".strip()) for u in force.roster]
        self.fields["units"] = ManyChoices(units, label="Who marches on", initial=list(force.units))
        self.fields.update(_entry_fields(seen))
