from typing import Any

from rest_framework.generics import GenericAPIView
from rest_framework.response import Response


def paged(view: GenericAPIView[Any], items: Any) -> Response:
    """One page of a list or a queryset, through the view's serializer."""
    page = view.paginate_queryset(items)
    return view.get_paginated_response(view.get_serializer(page, many=True).data)
