from collections.abc import Callable
from typing import Any, TypeVar
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from campaigns import reporting
from campaigns.api import answers
from campaigns.api import requests as asks
from campaigns.api.answers import BattleSummarySerializer, CampaignBattleSerializer
from campaigns.api.base import CampaignView
from campaigns.briefing import briefings
from campaigns.models import Battle
from campaigns.selectors import Visit
from campaigns.services import battles, reports
from common.access import PERMITTED, access
from common.api.views import paged

_R = TypeVar("_R")


def _battle_data(seen: Visit, battle_id: UUID) -> Any:
    battle, state = seen.battlefield(battle_id)
    more = {
        "sides": battle.sides.all(),
        "entry": battle.entry.number if battle.entry else None,
        "defender_goes_first": seen.career.defender_goes_first,
        "fielded": briefings(seen, battle, state),
    }
    return CampaignBattleSerializer(vars(battle) | more).data


class Rounds(CampaignView):
    pagination_class = None

    @extend_schema(
        request=asks.CampaignRoundSerializer, responses={201: BattleSummarySerializer(many=True)}
    )
    def post(self, request: Request, key: UUID) -> Response:
        """Draw the next round's pairings."""
        given = self.given(asks.CampaignRoundSerializer)
        drawn = battles.draw_round(actor=self.actor, campaign=self.seen.campaign, **given)
        shown = self.seen.battles().filter(id__in=[battle.id for battle in drawn])
        return Response(BattleSummarySerializer(shown, many=True).data, status=201)


class Battles(CampaignView):
    serializer_class = BattleSummarySerializer

    @extend_schema(responses=BattleSummarySerializer(many=True))
    def get(self, request: Request, key: UUID) -> Response:
        """Those still open, and then the latest first."""
        return paged(self, self.seen.battles())

    @extend_schema(request=asks.ChallengeSerializer, responses={201: CampaignBattleSerializer})
    def post(self, request: Request, key: UUID) -> Response:
        """Arrange a battle. If the same forces already have an open one, that is the answer."""
        given = self.given(asks.ChallengeSerializer)
        battle = battles.arrange_battle(actor=self.actor, campaign=self.seen.campaign, **given)
        return Response(_battle_data(self.seen, battle.id), status=201)


class _OfABattle(CampaignView):
    def call(self, service: Callable[..., _R], asked: type[BaseSerializer[Any]] | None) -> _R:
        battle = self.seen.battle(self.kwargs["battle_id"])
        side = {"force": self.kwargs["force_id"]} if "force_id" in self.kwargs else {}
        given = self.given(asked) if asked else {}
        return service(actor=self.actor, battle=battle, **side, **given)

    def act(
        self, service: Callable[..., Battle], asked: type[BaseSerializer[Any]] | None = None
    ) -> Response:
        battle = self.call(service, asked)
        return Response(_battle_data(self.seen, battle.id))


class OneBattle(_OfABattle):
    @extend_schema(responses=CampaignBattleSerializer)
    def get(self, request: Request, key: UUID, battle_id: UUID) -> Response:
        return Response(_battle_data(self.seen, battle_id))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, **_: UUID) -> Response:
        """Call off a battle that has not been recorded."""
        self.call(battles.call_off, None)
        return Response(status=204)


class Stake(_OfABattle):
    @extend_schema(request=asks.StakeSerializer, responses=CampaignBattleSerializer)
    def put(self, request: Request, **_: UUID) -> Response:
        return self.act(battles.set_stake, asks.StakeSerializer)


class Settlement(_OfABattle):
    @extend_schema(request=asks.BattleSettlementSerializer, responses=CampaignBattleSerializer)
    def post(self, request: Request, **_: UUID) -> Response:
        """Record the battle, as an organiser, without waiting for its sides to agree."""
        return self.act(reports.settle_battle, asks.BattleSettlementSerializer)


class Lineup(_OfABattle):
    @extend_schema(request=asks.LineupSerializer, responses=CampaignBattleSerializer)
    def put(self, request: Request, **_: UUID) -> Response:
        return self.act(battles.choose_units, asks.LineupSerializer)


@access(PERMITTED)
class SideReport(_OfABattle):
    @extend_schema(responses=answers.SideReportSerializer)
    def get(self, request: Request, key: UUID, battle_id: UUID, force_id: UUID) -> Response:
        """What the after-battle form would open with."""
        battle, state = self.seen.battlefield(battle_id)
        side = battle.side_of(force_id)
        self.seen.require(self.seen.commands(side.force))
        report = reporting.opening_report(battle, side, state)
        return Response(answers.SideReportSerializer(report).data)

    @extend_schema(request=asks.AfterBattleSerializer, responses=CampaignBattleSerializer)
    def put(self, request: Request, **_: UUID) -> Response:
        """File a side's report. The battle is recorded once every side's report agrees."""
        return self.act(reports.file_report, asks.AfterBattleSerializer)


class ReportPreview(_OfABattle):
    @extend_schema(request=asks.AfterBattleSerializer, responses=answers.ReportPreviewSerializer)
    def post(self, request: Request, **_: UUID) -> Response:
        """What a report would change. Nothing is kept."""
        preview = self.call(reports.preview_report, asks.AfterBattleSerializer)
        return Response(answers.ReportPreviewSerializer(preview).data)


class Confirmation(_OfABattle):
    @extend_schema(request=None, responses=CampaignBattleSerializer)
    def post(self, request: Request, **_: UUID) -> Response:
        """Agree with the result and the kills that the other sides have reported."""
        return self.act(reports.confirm_result)


class Dispute(_OfABattle):
    @extend_schema(request=asks.CampaignReasonSerializer, responses=CampaignBattleSerializer)
    def post(self, request: Request, **_: UUID) -> Response:
        return self.act(reports.dispute_result, asks.CampaignReasonSerializer)
