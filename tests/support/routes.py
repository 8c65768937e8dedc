"""Every route of the site, for tests that must hold on all of them."""

import re
import uuid
from dataclasses import dataclass

from django.urls import URLResolver, get_resolver

from common.access import stated_audience


@dataclass(frozen=True)
class Route:
    name: str
    pattern: str
    view: object

    @property
    def methods(self):
        """A plain function does not say which methods it takes, so it is tried with two."""
        view_class = getattr(self.view, "cls", None) or getattr(self.view, "view_class", None)
        if view_class is None:
            return ["GET", "POST"]
        verbs = ["get", "post", "put", "patch", "delete"]
        taken = getattr(self.view, "actions", None) or [v for v in verbs if hasattr(view_class, v)]
        return [verb.upper() for verb in verbs if verb in taken]

    @property
    def path(self):
        """An address on this route, which names nothing that exists."""
        examples = {"uuid": str(uuid.UUID(int=1)), "int": "1"}
        return "/" + re.sub(
            r"<(?:(\w+):)?\w+>", lambda part: examples.get(part[1], "nothing"), self.pattern
        )

    def audience(self, method):
        return stated_audience(self.view, method)


def all_routes(resolver=None, prefix="", namespace=""):
    for entry in (resolver or get_resolver()).url_patterns:
        pattern = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from all_routes(entry, pattern, inner)
        else:
            yield Route(f"{namespace}{entry.name}", pattern, entry.callback)
