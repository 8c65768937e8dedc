"""The bodies of answers."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from armory.api.sheets import CostsField, SheetSerializer, texts
from campaigns import waiting
from campaigns.api.requests import HouseValuesField
from campaigns.briefing import SideBriefing
from campaigns.ledger.consequences import Tone
from campaigns.ledger.events import Remedy, Status
from campaigns.ledger.rules import Outcome
from campaigns.models import Member, Role, Stage
from campaigns.selectors import Visit
from rulesets.core.costs import COST_PLACES


def _money(**options: Any) -> s.DecimalField:
    return s.DecimalField(None, COST_PLACES, **options)


def _text(**options: Any) -> s.CharField:
    return s.CharField(allow_blank=True, **options)


def _ids(**options: Any) -> s.ListField:
    return s.ListField(child=s.UUIDField(), **options)


@extend_schema_field({"type": "object", "additionalProperties": {"type": "integer"}})
class _Pairs(s.Field[Any, Any, Any, Any]):
    def to_representation(self, value: Any) -> dict[str, int]:
        return dict(value)


class CampaignMarkSerializer(s.Serializer[Any]):
    name = _text()
    effect = _text()
    changes = _Pairs()


class CampaignSummarySerializer(s.Serializer[Any]):
    id = s.UUIDField()
    name = _text()
    description = _text()
    game = _text()
    round = s.IntegerField()
    battle_count = s.IntegerField()
    entry_count = s.IntegerField()
    finished = s.BooleanField()


class CampaignTermsSerializer(s.Serializer[Any]):
    currency = _text(help_text="Empty in a campaign without money.")
    budget = _money()
    unit_limit = s.IntegerField(allow_null=True)
    rounds = s.IntegerField()
    house_values = HouseValuesField(source="house.as_json")
    points_per_level = s.IntegerField()
    shaken = CampaignMarkSerializer(allow_null=True)


class TerritorySerializer(s.Serializer[Any]):
    name = _text()
    column = s.IntegerField()
    row = s.IntegerField(help_text="Odd rows lie half a hexagon to the right.")
    holder = s.UUIDField(source="holder_id", allow_null=True)


class CampaignSerializer(CampaignSummarySerializer):
    armory = s.UUIDField(source="armory_id", allow_null=True)
    terms = CampaignTermsSerializer()
    territories = TerritorySerializer(many=True)
    role = s.ChoiceField(Role.values, allow_null=True, help_text="The caller's.")
    join_key = s.UUIDField(allow_null=True, help_text="Only organisers are told.")
    share_key = s.UUIDField(allow_null=True, help_text="Only organisers are told.")


def campaign_data(seen: Visit) -> Any:
    campaign = seen.campaign
    secrets = {} if seen.organises else {"join_key": None, "share_key": None}
    role = seen.member.role if seen.member else None
    more = {"terms": seen.terms, "territories": campaign.territories.all(), "role": role}
    return CampaignSerializer(vars(campaign) | more | secrets).data


class CampaignTaskSerializer(s.Serializer[Any]):
    campaign = s.UUIDField(source="campaign.id")
    kind = s.ChoiceField(waiting.KINDS)
    text = _text()
    url = _text()


class CampaignMemberSerializer(s.Serializer[Any]):
    id = s.UUIDField()
    campaign = s.UUIDField(source="campaign_id")
    name = _text()
    role = s.ChoiceField(Role.values)
    has_account = s.BooleanField()
    claim_key = s.UUIDField(allow_null=True, help_text="Of a seat without one, for organisers.")


def member_fields(member: Member, *, to_organiser: bool) -> dict[str, Any]:
    claim_key = member.claim_key if to_organiser and not member.user_id else None
    return vars(member) | {"has_account": bool(member.user_id), "claim_key": claim_key}


class CampaignEntrySerializer(s.Serializer[Any]):
    number = s.IntegerField()
    at = s.DateTimeField()
    by = _text(source="by.name", allow_null=True)
    kind = _text(source="happening.kind")
    summary = _text(source="happening.summary")
    reason = _text(source="happening.reason")
    notes = s.ListField(child=_text(), source="happening.notes")
    snags = s.ListField(child=_text(), source="happening.snags")
    void = s.BooleanField(source="happening.void")
    corrected_by = s.IntegerField(source="happening.corrected_by", allow_null=True)


class CampaignEventSerializer(CampaignEntrySerializer):
    event = s.DictField(help_text="As first recorded, in the archive's form.")


class StandingSerializer(s.Serializer[Any]):
    id = s.UUIDField()
    name = _text()
    colour = _text()
    member = s.UUIDField(source="member_id", allow_null=True)
    rank = s.IntegerField()
    points = s.IntegerField()
    wins = s.IntegerField()
    draws = s.IntegerField()
    losses = s.IntegerField()
    territories_held = s.IntegerField()
    kills = s.IntegerField()
    tiebreak = _text()
    byes = s.ListField(child=s.IntegerField())
    treasury = _money()
    withdrawn = s.BooleanField()


class LotSerializer(s.Serializer[Any]):
    lot = s.UUIDField(source="kit.id")
    name = _text(source="kit.name")
    quantity = s.IntegerField()
    standard = s.BooleanField(source="kit.standard")


class CampaignUnitSerializer(s.Serializer[Any]):
    id = s.UUIDField()
    name = _text(source="label")
    type = _text(source="papers.type")
    number = s.IntegerField()
    officer = s.BooleanField()
    status = s.ChoiceField([status.value for status in Status])
    level = s.IntegerField()
    experience = s.IntegerField()
    points = s.IntegerField(help_text="Advances to spend.")
    morale = s.IntegerField()
    battles = s.IntegerField()
    kills = s.IntegerField()
    advances = CampaignMarkSerializer(many=True)
    injuries = CampaignMarkSerializer(many=True)
    equipment = LotSerializer(many=True)


class ForceSerializer(StandingSerializer):
    reference = _text(help_text="Names it as an army, to print or simulate.")
    costs = CostsField()
    units = CampaignUnitSerializer(many=True, help_text="The dead and the dismissed come last.")
    stash = LotSerializer(many=True)


class ServiceLineSerializer(s.Serializer[Any]):
    entry = s.IntegerField(source="entry.number")
    text = _text()
    level = s.IntegerField()
    experience = s.IntegerField()
    morale = s.IntegerField()


class ServiceRecordSerializer(s.Serializer[Any]):
    force = s.UUIDField()
    unit = CampaignUnitSerializer()
    sheet = SheetSerializer()
    advances_open = CampaignMarkSerializer(many=True)
    record = ServiceLineSerializer(many=True)


class FallenSerializer(s.Serializer[Any]):
    id = s.UUIDField()
    force = s.UUIDField(source="force_id")
    name = _text(source="label")
    level = s.IntegerField()
    battles = s.IntegerField()
    kills = s.IntegerField()
    epitaph = _text()


class PaymentSerializer(s.Serializer[Any]):
    entry = s.IntegerField(source="entry.number")
    summary = _text(source="entry.happening.summary")
    amount = _money()


class MarketSerializer(s.Serializer[Any]):
    recruits = CostsField(help_text="What each unit type costs to recruit today.")
    equipment = CostsField(help_text="What each item costs today.")


class UnitReportSerializer(s.Serializer[Any]):
    unit = s.UUIDField()
    taken_out = s.BooleanField()
    hurt = s.BooleanField()
    morale = s.IntegerField(allow_null=True)
    kills = _ids()
    ammunition = _Pairs()
    roll = s.IntegerField(allow_null=True)
    rolled_by_muster = s.BooleanField()
    injury = CampaignMarkSerializer(allow_null=True, help_text="Suffered only if the roll says so.")


class SideReportSerializer(s.Serializer[Any]):
    winners = _ids()
    units = UnitReportSerializer(many=True)


class BattleSideSerializer(s.Serializer[Any]):
    force = s.UUIDField(source="force_id")
    name = _text(source="force.name")
    outcome = s.ChoiceField([outcome.value for outcome in Outcome], allow_blank=True)
    kills = s.IntegerField()
    income = _money()
    objection = _text()


class BattleSummarySerializer(s.Serializer[Any]):
    id = s.UUIDField()
    number = s.IntegerField(allow_null=True)
    round = s.IntegerField(allow_null=True)
    territory = _text()
    stage = s.ChoiceField(Stage.values)
    disagreements = texts()
    sides = BattleSideSerializer(many=True, help_text="The attacker, the defender, then any more.")


class FieldedSerializer(s.Serializer[Any]):
    force = s.UUIDField(source="contingent.side.force_id")
    reference = _text(source="contingent.reference")
    units = s.SerializerMethodField()
    report = SideReportSerializer(allow_null=True)

    @extend_schema_field(_ids())
    def get_units(self, briefing: SideBriefing) -> list[str]:
        return [str(unit.id) for unit in briefing.contingent.army.units]


class CampaignBattleSerializer(BattleSummarySerializer):
    entry = s.IntegerField(allow_null=True, help_text="Its number in the ledger.")
    defender_goes_first = s.BooleanField()
    fielded = FieldedSerializer(many=True)


class ConsequenceSerializer(s.Serializer[Any]):
    text = _text()
    tone = s.ChoiceField([tone.value for tone in Tone])


class UnitConsequencesSerializer(s.Serializer[Any]):
    unit = s.UUIDField()
    name = _text()
    changes = ConsequenceSerializer(many=True)


class ForceConsequencesSerializer(s.Serializer[Any]):
    force = s.UUIDField()
    name = _text()
    changes = ConsequenceSerializer(many=True)
    units = UnitConsequencesSerializer(many=True)


class ReportPreviewSerializer(s.Serializer[Any]):
    changes = ForceConsequencesSerializer(many=True)
    to_be_rolled = texts()
    disagreements = texts()


class ShortfallSerializer(s.Serializer[Any]):
    subject = s.UUIDField(help_text="A force that owes money, or a unit that owes advances.")
    amount = _money()
    problem = _text()
    remedies = s.ListField(child=s.ChoiceField([remedy.value for remedy in Remedy]))


class SnagSerializer(s.Serializer[Any]):
    entry = s.IntegerField()
    summary = _text()
    problem = _text()


class CorrectionPreviewSerializer(s.Serializer[Any]):
    seen = s.IntegerField()
    changes = ForceConsequencesSerializer(many=True)
    shortfalls = ShortfallSerializer(many=True)
    snags = SnagSerializer(many=True)
