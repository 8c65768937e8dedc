from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current import viewer
from armory import catalogue, selectors
from armory.api.sheets import ProfileField, SheetSerializer
from common.access import PUBLIC, access
from common.api.fields import TextField
from common.api.requests import validated
from common.api.views import paged


class ArmorySerializer(s.Serializer[Any]):
    id = s.UUIDField()
    game = s.CharField()
    name = s.CharField()
    built_in = s.BooleanField()
    house_values = s.DictField()


class EntrySerializer(s.Serializer[catalogue.Listing]):
    id = s.UUIDField(source="entry.id")
    name = s.CharField(source="entry.name")
    kind = s.CharField(source="entry.kind", help_text="`unit` for a unit type.")
    price = s.FloatField(source="entry.price")
    profile = ProfileField(source="entry.profile")
    description = s.CharField(source="entry.description")
    published = s.BooleanField(source="entry.published", help_text="False for a house value.")
    retired = s.BooleanField(source="entry.retired")
    sheet = SheetSerializer()


class GameQuery(s.Serializer[Any]):
    game = TextField(required=False, allow_blank=True)


class EntryQuery(s.Serializer[Any]):
    q = TextField(required=False, allow_blank=True, help_text="Words to search for.")
    kind = TextField(required=False, allow_blank=True)
    highest_price = s.DecimalField(None, None, required=False)
    order = s.ChoiceField(list(catalogue.ORDERS), required=False)
    retired = s.BooleanField(required=False, help_text="List retired entries too.")


@access(PUBLIC)
class Armories(GenericAPIView[Any]):
    serializer_class = ArmorySerializer

    @extend_schema(parameters=[GameQuery], responses=ArmorySerializer(many=True))
    def get(self, request: Request) -> Response:
        """The built-in Armories, and your own."""
        query = validated(GameQuery, request.query_params)
        return paged(self, selectors.listed_armories(viewer(request), **query))


@access(PUBLIC)
class OneArmory(GenericAPIView[Any]):
    serializer_class = ArmorySerializer

    def get(self, request: Request, armory_id: UUID) -> Response:
        return Response(
            ArmorySerializer(selectors.readable_armory(viewer(request), armory_id)).data
        )


@access(PUBLIC)
class Entries(GenericAPIView[Any]):
    serializer_class = EntrySerializer

    @extend_schema(parameters=[EntryQuery], responses=EntrySerializer(many=True))
    def get(self, request: Request, armory_id: UUID) -> Response:
        """An Armory's unit types and equipment."""
        armory = selectors.load_armory(selectors.readable_armory(viewer(request), armory_id))
        return paged(self, catalogue.search(armory, **validated(EntryQuery, request.query_params)))


@access(PUBLIC)
class OneEntry(GenericAPIView[Any]):
    serializer_class = EntrySerializer

    def get(self, request: Request, armory_id: UUID, entry_id: UUID) -> Response:
        armory = selectors.load_armory(selectors.readable_armory(viewer(request), armory_id))
        listing = catalogue.listing(armory, selectors.entry_in(armory, entry_id))
        return Response(EntrySerializer(listing).data)
