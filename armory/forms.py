from typing import Any

from django import forms

from armory.catalogue import ORDERS, kinds_of
from common.forms import Segmented, TextField
from rulesets.core.missions import HIGHEST_SEED, Missions
from rulesets.core.ruleset import Ruleset


class SearchForm(forms.Form):
    q = TextField(label="Search", required=False, widget=forms.SearchInput)
    kind = forms.ChoiceField(label="Show", required=False, widget=Segmented)
    highest_price = forms.DecimalField(label="Price up to", required=False, min_value=0)
    order = forms.ChoiceField(label="Sort", required=False, choices=ORDERS)

    def __init__(self, ruleset: Ruleset, data: Any) -> None:
        super().__init__({"kind": "", **dict(data.items())})
        kinds = [(kind.key, kind.plural) for kind in kinds_of(ruleset)]
        self.fields["kind"].choices = [("", "All"), *kinds]  # type: ignore[attr-defined]
        if not ruleset.currency:
            del self.fields["highest_price"], self.fields["order"]

    def filters(self) -> dict[str, Any]:
        """Those that make sense. The others show their errors."""
        self.is_valid()
        return self.cleaned_data


class BriefingForm(forms.Form):
    def __init__(self, missions: Missions, data: Any) -> None:
        super().__init__(data)
        for name, offered in (("mission", missions.missions()), ("layout", missions.layouts())):
            choices = [("", "At random"), *((one.key, one.name) for one in offered)]
            self.fields[name] = forms.ChoiceField(required=False, choices=choices)
        self.fields["seed"] = forms.IntegerField(
            min_value=0, max_value=HIGHEST_SEED, help_text="The same seed draws the same again."
        )
