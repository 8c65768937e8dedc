"""The fields that the forms for batches and studies share."""

from typing import Any

from django import forms

from accounts.models import User
from armybuilder.selectors import army_choices, open_army
from simulations.seeds import HIGHEST_SEED


def seed_field() -> forms.IntegerField:
    return forms.IntegerField(
        required=False,
        min_value=0,
        max_value=HIGHEST_SEED,
        help_text="The same seed gives the same result.",
        widget=forms.NumberInput({"placeholder": "A new one"}),
    )


class ArmyField(forms.ChoiceField):
    """A player's choice of armies, of one game if it is settled. `chosen` may come from a link."""

    default_error_messages = {"invalid_choice": "Choose an army of the same game."}

    def __init__(self, player: User, chosen: str | None, game: str | None, **options: Any) -> None:
        super().__init__(**options)
        army = open_army(actor=player, reference=chosen) if chosen else None
        # After a change of game, an opponent that was chosen before no longer fits.
        self.army = army if army and game in (None, army.game) else None
        linked = {chosen: self.army} if chosen and self.army else {}
        blank = ("", "Choose an army" if self.required else "Nobody")
        self.choices = [blank, *army_choices(player, game, also=linked)]
