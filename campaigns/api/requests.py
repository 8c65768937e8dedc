"""The bodies of requests. Each becomes a service's keyword arguments."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from campaigns.forms.setup import LONGEST_MAP
from campaigns.ledger.events import Remedy, Status
from campaigns.ledger.house_values import HouseValues
from campaigns.ledger.values import (
    LONGEST_REASON,
    MOST_CHANGE,
    MOST_ROUNDS,
    MOST_SIDES,
    Report,
    UnitReport,
)
from campaigns.models import Role
from campaigns.models.campaign import LONGEST_DESCRIPTION
from common.api.fields import DecimalField, TextField
from rulesets.core.army import LONGEST_NAME, LONGEST_TEXT, MOST_QUANTITY, MOST_UNITS, Mark
from rulesets.core.costs import COST_PLACES, MOST_COST


@extend_schema_field(HouseValues.model_json_schema())
class HouseValuesField(s.DictField):
    pass


def _name(**options: Any) -> TextField:
    return TextField(max_length=LONGEST_NAME, **options)


def _optional_name(help_text: str | None = None) -> TextField:
    return _name(required=False, allow_blank=True, help_text=help_text)


def _money(*, signed: bool = False, **options: Any) -> s.DecimalField:
    lowest = -MOST_COST if signed else 0
    return DecimalField(
        None, COST_PLACES, min_value=lowest, max_value=MOST_COST, required=False, **options
    )


def _count(lowest: int, highest: int, **options: Any) -> s.IntegerField:
    return s.IntegerField(min_value=lowest, max_value=highest, required=False, **options)


def _ids(most: int, **options: Any) -> s.ListField:
    return s.ListField(child=s.UUIDField(), max_length=most, **options)


def _holder() -> s.UUIDField:
    return s.UUIDField(required=False, allow_null=True, help_text="A unit. Null is the stash.")


def _winners(**options: Any) -> s.ListField:
    return _ids(MOST_SIDES, help_text="The forces that won. Empty for a draw.", **options)


class CampaignReasonSerializer(s.Serializer[Any]):
    reason = TextField(max_length=LONGEST_REASON)


class CampaignNameSerializer(s.Serializer[Any]):
    name = _name()


class CampaignDetailsSerializer(s.Serializer[Any]):
    name = _name(required=False)
    description = TextField(
        max_length=LONGEST_DESCRIPTION, multiline=True, required=False, allow_blank=True
    )


class CampaignTermsChangeSerializer(s.Serializer[Any]):
    budget = _money()
    unit_limit = _count(1, MOST_UNITS, allow_null=True)
    rounds = _count(1, MOST_ROUNDS)
    house_values = HouseValuesField(required=False)


class CampaignMapSerializer(s.Serializer[Any]):
    map = TextField(
        max_length=LONGEST_MAP,
        multiline=True,
        allow_blank=True,
        help_text="A row of hexagons on each line, with commas between names and a dash for a gap.",
    )


class NewCampaignSerializer(CampaignDetailsSerializer, CampaignTermsChangeSerializer):
    name = _name()
    game = _name()
    armory = s.UUIDField(required=False, allow_null=True, help_text="Null for the built-in one.")
    currency = _optional_name("For imported rosters. A game has its own.")
    map = TextField(max_length=LONGEST_MAP, multiline=True, required=False, allow_blank=True)


class CampaignUploadSerializer(s.Serializer[Any]):
    file = s.FileField()


class CampaignJoinSerializer(s.Serializer[Any]):
    key = s.UUIDField(help_text="A campaign's `join_key`, or a seat's `claim_key`.")


class CampaignLinksSerializer(s.Serializer[Any]):
    joinable = s.BooleanField(required=False)
    creates_accounts = s.BooleanField(
        required=False, help_text="Of the link to join. Only an owner of the server may allow it."
    )
    shared = s.BooleanField(required=False)


class CampaignRoleSerializer(s.Serializer[Any]):
    role = s.ChoiceField(Role.values)


class CampaignRoundSerializer(s.Serializer[Any]):
    again = s.BooleanField(required=False, help_text="Draw the latest round again.")


class TerritoryGiftSerializer(CampaignReasonSerializer):
    territory = _name()
    holder = s.UUIDField(allow_null=True)


class ForceEntrySerializer(s.Serializer[Any]):
    army = _name(required=False, help_text="An army's id, `sample:GAME/N` or `shared:TOKEN`.")
    veterans = s.UUIDField(required=False, help_text="Or a force from a finished campaign.")
    units = _ids(MOST_UNITS, required=False, help_text="Which of the veterans. By default, all.")
    member = s.UUIDField(required=False, help_text="Whose it is, if an organiser enters it.")
    name = _optional_name()
    despite_problems = s.BooleanField(required=False, help_text="For organisers.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("army" in attrs) == ("veterans" in attrs) or {"army", "units"} <= attrs.keys():
            raise s.ValidationError("Give either `army`, or `veterans` and perhaps `units`.")
        return attrs


class RecruitSerializer(s.Serializer[Any]):
    type = _name()
    name = _optional_name()
    stats = s.DictField(child=s.IntegerField(), required=False)
    options = s.DictField(required=False)


class PurchaseSerializer(s.Serializer[Any]):
    item = _name()
    quantity = _count(1, MOST_QUANTITY)
    unit = _holder()
    price = _money(help_text="Of one, in a campaign without an Armory.")


class SaleSerializer(s.Serializer[Any]):
    lot = s.UUIDField()
    quantity = _count(1, MOST_QUANTITY)
    unit = _holder()


class EquipmentMoveSerializer(SaleSerializer):
    to = _holder()


class ChosenMarkSerializer(s.Serializer[Any]):
    """An advance or an injury. Only `name` is read, unless the game lets players make them up."""

    name = _name()
    effect = TextField(max_length=LONGEST_TEXT, required=False, allow_blank=True)
    changes = s.DictField(child=_count(-MOST_CHANGE, MOST_CHANGE), required=False)

    def validate(self, attrs: dict[str, Any]) -> Mark:
        return Mark(attrs["name"], attrs.get("effect", ""), tuple(attrs.get("changes", {}).items()))


class AdvancesSerializer(s.Serializer[Any]):
    advances = s.ListField(child=ChosenMarkSerializer(), max_length=MOST_CHANGE)


class InjuryDescriptionSerializer(s.Serializer[Any]):
    was = _name(help_text="The injury's name until now.")
    injury = ChosenMarkSerializer()


class PromotionSerializer(s.Serializer[Any]):
    name = _optional_name("Needed if the unit has none.")


class CampaignUnitNameSerializer(s.Serializer[Any]):
    name = _name(allow_blank=True)


class AdjustmentSerializer(CampaignReasonSerializer):
    """Numbers are added, except that morale is set."""

    money = _money(signed=True)
    league_points = _count(-MOST_CHANGE, MOST_CHANGE)
    unit = _holder()
    gift = _optional_name("The name of a piece of equipment.")
    confiscated = s.UUIDField(required=False, help_text="A lot.")
    experience = _count(-MOST_CHANGE, MOST_CHANGE)
    points = _count(-MOST_CHANGE, MOST_CHANGE, help_text="Advances to spend.")
    morale = _count(0, 200)
    status = s.ChoiceField([status.value for status in Status], required=False)
    officer = s.BooleanField(required=False)
    injury = ChosenMarkSerializer(required=False)
    healed = _optional_name("The name of an injury.")


class ChallengeSerializer(s.Serializer[Any]):
    forces = _ids(MOST_SIDES, min_length=1, help_text="The attacker, the defender, then any more.")
    territory = _optional_name()


class StakeSerializer(s.Serializer[Any]):
    attacker = s.UUIDField()
    territory = _optional_name()


class LineupSerializer(s.Serializer[Any]):
    units = _ids(MOST_UNITS)


class FateSerializer(s.Serializer[Any]):
    unit = s.UUIDField()
    taken_out = s.BooleanField(required=False)
    hurt = s.BooleanField(required=False)
    morale = _count(0, 200, allow_null=True, help_text="Closing morale, where it is played.")
    kills = _ids(MOST_UNITS, required=False)
    ammunition = s.DictField(child=_count(1, MOST_QUANTITY), required=False)
    roll = _count(0, 99, allow_null=True, help_text="Null keeps a recorded die, or Muster rolls.")
    injury = ChosenMarkSerializer(required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> UnitReport:
        for name in attrs.get("ammunition", ()):
            _name().run_validation(name)
        return UnitReport(**attrs)


class AfterBattleSerializer(s.Serializer[Any]):
    winners = _winners()
    units = s.ListField(child=FateSerializer(), max_length=MOST_UNITS)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {"report": Report(**attrs)}


class BattleSettlementSerializer(s.Serializer[Any]):
    winners = _winners()
    uphold_kills = s.BooleanField(required=False, help_text="Those that the victim's side denies.")


class AmendedSideSerializer(s.Serializer[Any]):
    force = s.UUIDField()
    units = s.ListField(child=FateSerializer(), max_length=MOST_UNITS)


class AmendedBattleSerializer(s.Serializer[Any]):
    winners = _winners(required=False)
    territory = _optional_name()
    attacker = s.UUIDField(required=False)
    sides = s.ListField(child=AmendedSideSerializer(), required=False, max_length=MOST_SIDES)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        units = {side["force"]: side["units"] for side in attrs.pop("sides", ())}
        return attrs | {"units": units}


class AmendedPurchaseSerializer(s.Serializer[Any]):
    item = _optional_name()
    quantity = _count(1, MOST_QUANTITY)
    price = _money(help_text="Of one.")
    holder = s.UUIDField(required=False, help_text="A unit, or the force for its stash.")


class AmendedRecruitSerializer(s.Serializer[Any]):
    cost = DecimalField(None, COST_PLACES, min_value=0, max_value=MOST_COST)


class AmendmentSerializer(s.Serializer[Any]):
    """Give the one that fits the entry, with what is to change. Give none to void the entry."""

    battle = AmendedBattleSerializer(required=False)
    purchase = AmendedPurchaseSerializer(required=False)
    recruit = AmendedRecruitSerializer(required=False)
    terms = CampaignTermsChangeSerializer(required=False)

    def to_internal_value(self, data: Any) -> Any:
        # A misspelt amendment must not be taken for a request to void the entry.
        if isinstance(data, dict) and (unknown := sorted(data.keys() - self.fields.keys())):
            raise s.ValidationError({unknown[0][:40]: ["This key does not belong here."]})
        return super().to_internal_value(data)


class ChosenRemedySerializer(s.Serializer[Any]):
    subject = s.UUIDField()
    remedy = s.ChoiceField([remedy.value for remedy in Remedy])


class CorrectionSerializer(AmendmentSerializer, CampaignReasonSerializer):
    remedies = s.ListField(
        child=ChosenRemedySerializer(), required=False, help_text="One for each shortfall."
    )
    seen = s.IntegerField(required=False, help_text="From the preview, to insist that it holds.")
