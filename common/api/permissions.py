from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from common.access import OWNER_ONLY, required_audience


class StatedAccess(BasePermission):
    """Holds an API route to what it states with `@access`."""

    message = OWNER_ONLY

    def has_permission(self, request: Request, view: object) -> bool:
        route = request.resolver_match
        return bool(route and required_audience(route.func, request.method).admits(request.user))
