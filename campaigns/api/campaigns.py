from typing import Any
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.current import actor
from campaigns.api import answers
from campaigns.api import requests as asks
from campaigns.api.answers import CampaignMemberSerializer, CampaignSerializer, campaign_data
from campaigns.api.base import CampaignView, records
from campaigns.archive.format import LARGEST
from campaigns.models import Campaign, Member
from campaigns.selectors import own_campaigns, visit
from campaigns.services import archives, campaigns, members, rulings
from campaigns.views.organising import archive_download
from campaigns.waiting import tasks
from common.access import PERMITTED, SIGNED_IN, access
from common.api.requests import validated
from common.api.views import paged
from common.files import read_upload


def _created(request: Request, campaign: Campaign) -> Response:
    return Response(campaign_data(visit(actor(request), campaign.id)), status=201)


def _seat(member: Member, *, to_organiser: bool, status: int = 200) -> Response:
    fields = answers.member_fields(member, to_organiser=to_organiser)
    return Response(CampaignMemberSerializer(fields).data, status=status)


@access(SIGNED_IN)
class Campaigns(GenericAPIView[Any]):
    serializer_class = answers.CampaignSummarySerializer

    @extend_schema(responses=answers.CampaignSummarySerializer(many=True))
    def get(self, request: Request) -> Response:
        """The campaigns that you are in."""
        return paged(self, own_campaigns(actor(request)))

    @extend_schema(request=asks.NewCampaignSerializer, responses={201: CampaignSerializer})
    def post(self, request: Request) -> Response:
        given = validated(asks.NewCampaignSerializer, request.data)
        return _created(request, campaigns.create_campaign(actor=actor(request), **given))


@access(SIGNED_IN)
class Import(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=asks.CampaignUploadSerializer, responses={201: CampaignSerializer})
    def post(self, request: Request) -> Response:
        """Make a campaign from an archive, with you as its organiser."""
        data = read_upload(request.FILES.get("file"), limit=LARGEST)
        return _created(request, archives.import_campaign(actor=actor(request), data=data))


@access(SIGNED_IN)
class Join(APIView):
    @extend_schema(request=asks.CampaignJoinSerializer, responses=CampaignMemberSerializer)
    def post(self, request: Request) -> Response:
        given = validated(asks.CampaignJoinSerializer, request.data)
        return _seat(members.join(actor=actor(request), **given), to_organiser=False)


@access(SIGNED_IN)
class Tasks(GenericAPIView[Any]):
    serializer_class = answers.CampaignTaskSerializer

    @extend_schema(responses=answers.CampaignTaskSerializer(many=True))
    def get(self, request: Request) -> Response:
        """What is waiting for you, the most pressing first."""
        return paged(self, tasks(actor(request)))


class OneCampaign(CampaignView):
    @extend_schema(responses=CampaignSerializer)
    def get(self, request: Request, key: UUID) -> Response:
        """`key` is a campaign's id. On every route that only reads, its `share_key` will do too."""
        return Response(campaign_data(self.seen))

    @extend_schema(request=asks.CampaignDetailsSerializer, responses=CampaignSerializer)
    def patch(self, request: Request, key: UUID) -> Response:
        given = self.given(asks.CampaignDetailsSerializer)
        campaigns.describe_campaign(actor=self.actor, campaign=self.seen.campaign, **given)
        return Response(campaign_data(self.again()))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, key: UUID) -> Response:
        campaigns.delete_campaign(actor=self.actor, campaign=self.seen.campaign)
        return Response(status=204)


class Terms(CampaignView):
    @extend_schema(request=asks.CampaignTermsChangeSerializer, responses=CampaignSerializer)
    def patch(self, request: Request, key: UUID) -> Response:
        """Change the limits or house values from now on."""
        given = self.given(asks.CampaignTermsChangeSerializer)
        campaigns.change_terms(actor=self.actor, campaign=self.seen.campaign, **given)
        return Response(campaign_data(self.again()))


class Map(CampaignView):
    @extend_schema(request=asks.CampaignMapSerializer, responses=CampaignSerializer)
    def put(self, request: Request, key: UUID) -> Response:
        given = self.given(asks.CampaignMapSerializer)
        campaigns.draw_map(actor=self.actor, campaign=self.seen.campaign, **given)
        return Response(campaign_data(self.again()))


class TerritoryGifts(CampaignView):
    @records(asks.TerritoryGiftSerializer)
    def post(self, request: Request, key: UUID) -> Response:
        """Give a territory to a force, or to nobody."""
        given = self.given(asks.TerritoryGiftSerializer)
        campaign = self.seen.campaign
        return self.recorded(rulings.give_territory(actor=self.actor, campaign=campaign, **given))


class Links(CampaignView):
    @extend_schema(request=asks.CampaignLinksSerializer, responses=CampaignSerializer)
    def patch(self, request: Request, key: UUID) -> Response:
        """Switch the link to join, or the read-only link, on or off."""
        given = self.given(asks.CampaignLinksSerializer)
        campaigns.set_links(actor=self.actor, campaign=self.seen.campaign, **given)
        return Response(campaign_data(self.again()))


class Finish(CampaignView):
    @extend_schema(request=None, responses=CampaignSerializer)
    def post(self, request: Request, key: UUID) -> Response:
        """Freeze the campaign. Voiding the entry that this makes reopens it."""
        campaigns.finish_campaign(actor=self.actor, campaign=self.seen.campaign)
        return Response(campaign_data(self.again()))


@access(PERMITTED)
class Export(CampaignView):
    @extend_schema(responses={(200, "application/json"): OpenApiTypes.OBJECT})
    def get(self, request: Request, key: UUID) -> HttpResponse:
        """The whole campaign as an archive, for an organiser."""
        return archive_download(request, self.seen)


@access(PERMITTED)
class Members(CampaignView):
    serializer_class = CampaignMemberSerializer

    @extend_schema(responses=CampaignMemberSerializer(many=True))
    def get(self, request: Request, key: UUID) -> Response:
        seen = self.seen
        seen.require(seen.member is not None)
        seats = seen.campaign.members.all()
        return paged(self, [answers.member_fields(s, to_organiser=seen.organises) for s in seats])

    @extend_schema(request=asks.CampaignNameSerializer, responses={201: CampaignMemberSerializer})
    def post(self, request: Request, key: UUID) -> Response:
        """Add a player who has no account."""
        given = self.given(asks.CampaignNameSerializer)
        member = members.add_player(actor=self.actor, campaign=self.seen.campaign, **given)
        return _seat(member, to_organiser=True, status=201)


class OneMember(CampaignView):
    @extend_schema(request=asks.CampaignRoleSerializer, responses=CampaignMemberSerializer)
    def put(self, request: Request, key: UUID, member_id: UUID) -> Response:
        """Change a member's role. Making them the organiser hands the campaign over."""
        given = self.given(asks.CampaignRoleSerializer)
        member = members.set_role(actor=self.actor, member=self.seen.seat(member_id), **given)
        return _seat(member, to_organiser=True)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, key: UUID, member_id: UUID) -> Response:
        members.remove_member(actor=self.actor, member=self.seen.seat(member_id))
        return Response(status=204)
