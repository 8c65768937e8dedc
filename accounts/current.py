"""Who is making a request, as a type that services accept."""

from django.http import HttpRequest

from accounts.models import User
from common.errors import Forbidden


def viewer(request: HttpRequest) -> User | None:
    """The signed-in player, or None for a visitor."""
    return request.user if isinstance(request.user, User) else None


def actor(request: HttpRequest) -> User:
    """The signed-in player, on a route that needs one."""
    if user := viewer(request):
        return user
    raise Forbidden("Sign in to do that.")
