"""The OpenAPI schema, and the page for browsing it."""

from typing import Any

from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.settings import APISettings

from common.access import PUBLIC, access


class _ByFormatOrAcceptHeader(DefaultContentNegotiation):
    """Elsewhere in the API, `?format=` is left for a route's own use."""

    settings: Any = APISettings({"URL_FORMAT_OVERRIDE": "format"})


@access(PUBLIC)
class SchemaView(SpectacularAPIView):
    content_negotiation_class = _ByFormatOrAcceptHeader


@access(PUBLIC)
class ReferenceView(SpectacularSwaggerSplitView):
    url_name = "api-schema"
    template_name = "muster/api_reference.html"
