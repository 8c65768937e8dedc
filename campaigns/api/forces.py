from collections.abc import Callable
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from armybuilder.selectors import open_army
from campaigns import selectors
from campaigns.api import answers
from campaigns.api import requests as asks
from campaigns.api.base import CampaignView, records
from campaigns.armies import army_of, unit_of
from campaigns.fielding import reference_to
from campaigns.ledger.page import Page
from campaigns.market import Market
from campaigns.services import careers, forces, rulings, trade
from common.access import PERMITTED, access
from common.api.views import paged
from rulesets.core.roll_call import unit_sheet


def _force_data(seen: selectors.Visit, force_id: UUID) -> Any:
    row, state = seen.force(force_id), seen.state(force_id)
    force = state.force(force_id)
    more = {
        "reference": reference_to(force_id),
        "costs": army_of(force, state.terms).costs,
        "units": [*force.roster, *force.gone.values()],
        "stash": force.stash.values(),
    }
    return answers.ForceSerializer(vars(row) | more).data


class Forces(CampaignView):
    serializer_class = answers.StandingSerializer

    @extend_schema(responses=answers.StandingSerializer(many=True))
    def get(self, request: Request, key: UUID) -> Response:
        """The standings."""
        return paged(self, self.seen.forces())

    @extend_schema(request=asks.ForceEntrySerializer, responses={201: answers.ForceSerializer})
    def post(self, request: Request, key: UUID) -> Response:
        """Enter an army, or veterans."""
        given, campaign = self.given(asks.ForceEntrySerializer), self.seen.campaign
        if "army" in given:
            given["army"] = open_army(actor=self.actor, reference=given["army"])
            force = forces.enter_army(actor=self.actor, campaign=campaign, **given)
        else:
            given["veterans"] = selectors.veteran(self.actor, campaign.game, given["veterans"])
            force = forces.enter_veterans(actor=self.actor, campaign=campaign, **given)
        return Response(_force_data(self.again(), force.id), status=201)


class OneForce(CampaignView):
    @extend_schema(responses=answers.ForceSerializer)
    def get(self, request: Request, key: UUID, force_id: UUID) -> Response:
        return Response(_force_data(self.seen, force_id))


class Statement(CampaignView):
    serializer_class = answers.PaymentSerializer

    @extend_schema(responses=answers.PaymentSerializer(many=True))
    def get(self, request: Request, key: UUID, force_id: UUID) -> Response:
        """Every payment, the latest first. They add up to the treasury."""
        return paged(self, selectors.statement(self.seen.force(force_id)))


@access(PERMITTED)
class Prices(CampaignView):
    @extend_schema(responses=answers.MarketSerializer)
    def get(self, request: Request, key: UUID, force_id: UUID) -> Response:
        self.seen.require(self.seen.commands(self.seen.force(force_id)))
        state = self.seen.state(force_id)
        market = Market(self.seen.campaign, state.terms, state.force(force_id))
        prices = {
            "recruits": {name: market.recruit_cost(u) for name, u in market.recruits.items()},
            "equipment": {name: market.price(item) for name, item in market.equipment.items()},
        }
        return Response(answers.MarketSerializer(prices).data)


class _OfAForce(CampaignView):
    def act(self, service: Callable[..., Page], asked: type[BaseSerializer[Any]]) -> Response:
        force = self.seen.force(self.kwargs["force_id"])
        return self.recorded(service(actor=self.actor, force=force, **self.given(asked)))


class Recruits(_OfAForce):
    @records(asks.RecruitSerializer)
    def post(self, request: Request, **_: UUID) -> Response:
        return self.act(trade.recruit, asks.RecruitSerializer)


class Purchases(_OfAForce):
    @records(asks.PurchaseSerializer)
    def post(self, request: Request, **_: UUID) -> Response:
        return self.act(trade.buy, asks.PurchaseSerializer)


class Sales(_OfAForce):
    @records(asks.SaleSerializer)
    def post(self, request: Request, **_: UUID) -> Response:
        return self.act(trade.sell, asks.SaleSerializer)


class Moves(_OfAForce):
    @records(asks.EquipmentMoveSerializer)
    def post(self, request: Request, **_: UUID) -> Response:
        return self.act(trade.move, asks.EquipmentMoveSerializer)


class Rulings(_OfAForce):
    @records(asks.AdjustmentSerializer)
    def post(self, request: Request, **_: UUID) -> Response:
        """Grant or adjust anything, as an organiser."""
        return self.act(rulings.adjust, asks.AdjustmentSerializer)


class DropOut(CampaignView):
    @records(None)
    def post(self, request: Request, key: UUID, force_id: UUID) -> Response:
        return self.recorded(forces.drop_out(actor=self.actor, force=self.seen.force(force_id)))


class Fallen(CampaignView):
    serializer_class = answers.FallenSerializer

    @extend_schema(responses=answers.FallenSerializer(many=True))
    def get(self, request: Request, key: UUID) -> Response:
        return paged(self, self.seen.fallen())


class OneUnit(CampaignView):
    @extend_schema(responses=answers.ServiceRecordSerializer)
    def get(self, request: Request, key: UUID, unit_id: UUID) -> Response:
        """A unit, its sheet and its service record."""
        row = self.seen.unit(unit_id)
        state = self.seen.state(row.force_id)
        force, terms = state.force(row.force_id), state.terms
        unit = force.ever(unit_id)
        found = {
            "force": force.id,
            "unit": unit,
            "sheet": unit_sheet(unit_of(unit, terms), army_of(force, terms)),
            "advances_open": careers.advances_open_to(unit, force, terms),
            "record": selectors.service_record(row),
        }
        return Response(answers.ServiceRecordSerializer(found).data)


class _OfAUnit(CampaignView):
    def act(
        self, service: Callable[..., Page], asked: type[BaseSerializer[Any]] | None = None
    ) -> Response:
        unit, given = self.seen.unit(self.kwargs["unit_id"]), self.given(asked) if asked else {}
        return self.recorded(service(actor=self.actor, force=unit.force, unit=unit.id, **given))


class Advances(_OfAUnit):
    @records(asks.AdvancesSerializer)
    def post(self, request: Request, **_: UUID) -> Response:
        return self.act(careers.spend_advances, asks.AdvancesSerializer)


class Injury(_OfAUnit):
    @records(asks.InjuryDescriptionSerializer)
    def post(self, request: Request, **_: UUID) -> Response:
        """Say what a lasting injury is, in a game whose players name their own."""
        return self.act(careers.describe_injury, asks.InjuryDescriptionSerializer)


class Promotion(_OfAUnit):
    @records(asks.PromotionSerializer)
    def post(self, request: Request, **_: UUID) -> Response:
        return self.act(careers.promote, asks.PromotionSerializer)


class Name(_OfAUnit):
    @records(asks.CampaignUnitNameSerializer)
    def post(self, request: Request, **_: UUID) -> Response:
        return self.act(careers.rename_unit, asks.CampaignUnitNameSerializer)


class Dismissal(_OfAUnit):
    @records(None)
    def post(self, request: Request, **_: UUID) -> Response:
        return self.act(trade.dismiss)
