from typing import Any
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.current import actor
from common.access import PERMITTED, SIGNED_IN, access
from common.api.requests import validated
from simulations.api.serializers import (
    BatchSerializer,
    BatchSummarySerializer,
    NewBatchSerializer,
    ReplaySerializer,
    ResultsTableSerializer,
)
from simulations.batches.batch import Batch, own_batch, own_batches, summaries
from simulations.batches.services import start_batch
from simulations.batches.spreadsheet import as_download
from simulations.batches.work import KIND
from simulations.jobs.services import cancel_job, delete_job


@access(SIGNED_IN)
class Batches(GenericAPIView[Any]):
    serializer_class = BatchSummarySerializer

    @extend_schema(responses=BatchSummarySerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your batches, the newest first."""
        page = summaries(self.paginate_queryset(own_batches(actor(request))) or [])
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(request=NewBatchSerializer, responses={201: BatchSerializer})
    def post(self, request: Request) -> Response:
        """Queue a batch. Ask for it again until its `state` is done, cancelled or failed."""
        batch = start_batch(actor=actor(request), **validated(NewBatchSerializer, request.data))
        return Response(BatchSerializer(batch).data, status=201)


@access(PERMITTED)
class OneBatch(APIView):
    @extend_schema(responses=BatchSerializer)
    def get(self, request: Request, batch_id: UUID) -> Response:
        """The batch, with its results so far."""
        return Response(BatchSerializer(own_batch(actor(request), batch_id)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, batch_id: UUID) -> Response:
        delete_job(actor=actor(request), job_id=batch_id, kind=KIND)
        return Response(status=204)


@access(PERMITTED)
class Cancel(APIView):
    @extend_schema(request=None, responses=BatchSerializer)
    def post(self, request: Request, batch_id: UUID) -> Response:
        """Stop the batch, and keep its results so far."""
        job = cancel_job(actor=actor(request), job_id=batch_id, kind=KIND)
        return Response(BatchSerializer(Batch(job)).data)


@access(PERMITTED)
class Spreadsheet(APIView):
    @extend_schema(
        parameters=[ResultsTableSerializer], responses={(200, "text/csv"): OpenApiTypes.STR}
    )
    def get(self, request: Request, batch_id: UUID) -> HttpResponse:
        """One table of the results."""
        batch = own_batch(actor(request), batch_id)
        return as_download(batch, **validated(ResultsTableSerializer, request.query_params))


@access(PERMITTED)
class OneBattle(APIView):
    @extend_schema(responses=ReplaySerializer)
    def get(self, request: Request, batch_id: UUID, number: int) -> Response:
        """The replay of a battle. They are numbered from 1."""
        return Response(ReplaySerializer(own_batch(actor(request), batch_id).replay(number)).data)
