from collections.abc import Callable
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.api import answers
from campaigns.api import requests as asks
from campaigns.api.answers import CampaignEntrySerializer
from campaigns.api.base import CampaignView, records
from campaigns.ledger.events import Amendable, Remedy
from campaigns.models import Entry
from campaigns.services import amendments, corrections
from common.api.requests import validated
from common.api.views import paged
from common.errors import Refused

_AMENDERS: dict[str, Callable[..., Amendable]] = {
    "battle": amendments.amended_battle,
    "purchase": amendments.amended_purchase,
    "recruit": amendments.amended_recruit,
    "terms": amendments.amended_terms,
}


class TimelineQuerySerializer(serializers.Serializer[Any]):
    force = serializers.UUIDField(required=False, help_text="Only the entries about this force.")


class Entries(CampaignView):
    serializer_class = CampaignEntrySerializer

    @extend_schema(
        parameters=[TimelineQuerySerializer], responses=CampaignEntrySerializer(many=True)
    )
    def get(self, request: Request, key: UUID) -> Response:
        """The timeline, the latest first."""
        seen = self.seen
        return paged(
            self, seen.timeline(**validated(TimelineQuerySerializer, request.query_params))
        )


class OneEntry(CampaignView):
    @extend_schema(responses=answers.CampaignEventSerializer)
    def get(self, request: Request, key: UUID, number: int) -> Response:
        return Response(answers.CampaignEventSerializer(self.seen.entry(number)).data)


class _Correcting(CampaignView):
    def replacement(self, entry: Entry, given: dict[str, Any]) -> Amendable | None:
        kinds = given.keys() & _AMENDERS.keys()
        if len(kinds) > 1:
            raise Refused("Give only one amendment.")
        amended = (_AMENDERS[kind](actor=self.actor, entry=entry, **given[kind]) for kind in kinds)
        return next(amended, None)


class CorrectionPreview(_Correcting):
    @extend_schema(request=asks.AmendmentSerializer, responses=answers.CorrectionPreviewSerializer)
    def post(self, request: Request, key: UUID, number: int) -> Response:
        """Every consequence of amending or voiding an entry. Nothing is kept."""
        entry = self.seen.entry(number)
        replacement = self.replacement(entry, self.given(asks.AmendmentSerializer))
        found = corrections.preview_correction(
            actor=self.actor, entry=entry, replacement=replacement
        )
        return Response(answers.CorrectionPreviewSerializer(found).data)


class Correction(_Correcting):
    @records(asks.CorrectionSerializer)
    def post(self, request: Request, key: UUID, number: int) -> Response:
        """Amend or void an entry. Voiding a correction undoes it."""
        entry, given = self.seen.entry(number), self.given(asks.CorrectionSerializer)
        made = corrections.correct(
            actor=self.actor,
            entry=entry,
            replacement=self.replacement(entry, given),
            reason=given["reason"],
            remedies={one["subject"]: Remedy(one["remedy"]) for one in given.get("remedies", ())},
            seen=given.get("seen"),
        )
        return Response(CampaignEntrySerializer(made).data, status=201)


class Acceptance(CampaignView):
    @extend_schema(request=None, responses=CampaignEntrySerializer)
    def post(self, request: Request, key: UUID, number: int) -> Response:
        """Let an entry stand although it no longer adds up."""
        corrections.let_stand(actor=self.actor, entry=self.seen.entry(number))
        return Response(CampaignEntrySerializer(self.seen.entry(number)).data)
