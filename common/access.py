"""Every route states who may use it. One that states nothing needs a signed-in player."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any, TypeVar
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.utils.deprecation import MiddlewareMixin

from common.error_pages import error_response
from common.errors import Forbidden
from common.http import SAFE_METHODS, go_to, is_htmx

_View = TypeVar("_View")


class Audience(Enum):
    PUBLIC = "anyone, even without an account"
    SIGNED_IN = "any player"
    PERMITTED = "players whom the service allows to touch the thing named in the address"
    SITE_OWNER = "the owner of this server"

    def admits(self, user: Any) -> bool:
        if self is Audience.SITE_OWNER:
            return bool(user.is_authenticated and user.is_owner)
        return self is Audience.PUBLIC or bool(user.is_authenticated)


PUBLIC = Audience.PUBLIC
SIGNED_IN = Audience.SIGNED_IN
PERMITTED = Audience.PERMITTED
SITE_OWNER = Audience.SITE_OWNER
OWNER_ONLY = "Only the owner of this server can do that."


@dataclass(frozen=True)
class _Statement:
    read: Audience
    write: Audience


def access(audience: Audience, *, write: Audience | None = None) -> Callable[[_View], _View]:
    """State who may use a view, an API class or one of its methods.

    `write` gives a narrower audience for POST, PUT, PATCH and DELETE.
    """

    def state(view: Any) -> Any:
        view.stated_access = _Statement(audience, write or audience)
        return view

    return state


def stated_audience(view: object, method: str) -> Audience | None:
    """What a routed view states for an HTTP method. A method's word outranks its class's."""
    view_class = getattr(view, "cls", None) or getattr(view, "view_class", None)
    verb = "get" if method == "HEAD" else method.lower()
    actions = getattr(view, "actions", None) or {}
    handler = getattr(view_class, actions.get(verb, verb), None)
    for holder in (handler, view, view_class):
        statement: _Statement | None = getattr(holder, "stated_access", None)
        if statement:
            return statement.read if method in SAFE_METHODS else statement.write
    return None


def required_audience(view: object, method: str | None) -> Audience:
    return stated_audience(view, method or "GET") or SIGNED_IN


class AccessMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *_: object
    ) -> HttpResponse | None:
        # An API view learns its user from a token later on, and checks the same statement then.
        if hasattr(view, "cls") or required_audience(view, request.method).admits(request.user):
            return None
        if request.user.is_authenticated:
            return error_response(request, Forbidden(OWNER_ONLY))
        query = urlencode({"next": _page_to_return_to(request)}, safe="/")
        return go_to(request, f"{resolve_url(settings.LOGIN_URL)}?{query}")


def _page_to_return_to(request: HttpRequest) -> str:
    """A fragment or a form's target is no place to land, so use the page that held it."""
    if request.method in SAFE_METHODS and not is_htmx(request):
        return request.get_full_path()
    try:
        return urlsplit(request.headers.get("Referer", "")).path or "/"
    except ValueError:
        return "/"
