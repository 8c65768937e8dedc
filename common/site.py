"""What an app adds to the site as a whole. Apps register here from `AppConfig.ready`.

Functions are named by dotted path, so that starting a command imports none of them.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse
from django.utils.module_loading import import_string

from common.access import PUBLIC, SIGNED_IN, Audience


@dataclass(frozen=True)
class _Link:
    order: int
    label: str
    url_name: str
    audience: Audience


@dataclass(frozen=True)
class _Panel:
    order: int
    renderer: str
    audience: Audience


@dataclass(frozen=True)
class NavigationItem:
    label: str
    url: str
    is_current: bool


_links: dict[str, _Link] = {}
_panels: dict[str, _Panel] = {}
_background_work: dict[str, None] = {}


def add_link(label: str, url_name: str, *, order: int, audience: Audience = PUBLIC) -> None:
    """Put a link in the main navigation. It is marked current on every page beneath its URL."""
    _links[url_name] = _Link(order, label, url_name, audience)


def add_home_panel(renderer: str, *, order: int, audience: Audience = SIGNED_IN) -> None:
    """Name a function that takes the request and returns safe HTML, or "" to stay away."""
    _panels[renderer] = _Panel(order, renderer, audience)


def add_background_work(context_manager: str) -> None:
    """Name a context manager to enter once the server has migrated, and leave when it stops."""
    _background_work[context_manager] = None


def navigation(request: HttpRequest) -> list[NavigationItem]:
    links = sorted(_links.values(), key=lambda link: link.order)
    urls = {
        link.label: reverse(link.url_name) for link in links if link.audience.admits(request.user)
    }
    current = max((url for url in urls.values() if request.path.startswith(url)), default=None)
    return [NavigationItem(label, url, url == current) for label, url in urls.items()]


def render_panels(request: HttpRequest) -> list[str]:
    panels = sorted(_panels.values(), key=lambda panel: panel.order)
    shown = (panel for panel in panels if panel.audience.admits(request.user))
    return [html for panel in shown if (html := import_string(panel.renderer)(request))]


@contextmanager
def background_work() -> Iterator[None]:
    with ExitStack() as stack:
        for path in _background_work:
            stack.enter_context(import_string(path)())
        yield
