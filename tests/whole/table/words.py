"""The words that the table is written in. `{name}` stands for one of the club's ids."""

from dataclasses import dataclass, field, replace

from tests.whole.markup import signed

ANYONE = ("owner", "fellow", "organiser", "admin", "outsider", "visitor")
PLAYERS = ANYONE[:-1]
MEMBERS = ("owner", "fellow", "organiser")
COMMANDERS = ("owner", "organiser")
AT_THE_TABLE = ("owner", "fellow")
OWNER, FELLOW, ORGANISER, ADMIN = ("owner",), ("fellow",), ("organiser",), ("admin",)

TEXT = signed("Typed") + "\r\nSet-Cookie: on a second line"
ARMY, SAMPLE = "{army_id}", "sample:percentile/1"


@dataclass(frozen=True)
class Request:
    method: str
    allowed: tuple[str, ...]
    query: dict = field(default_factory=dict)
    body: dict = field(default_factory=dict)
    path: dict = field(default_factory=dict)
    scene: object = None
    writes: bool = False
    refused_as_input: bool = False

    def at(self, **path):
        """The address has these in place of the ids of the same name."""
        return replace(self, path=self.path | path)

    def asking(self, **query):
        return replace(self, query=self.query | query)

    def after(self, scene):
        return replace(self, scene=scene)

    @property
    def idle(self):
        """It need not change anything, even for those who are allowed."""
        return replace(self, writes=False)

    @property
    def softly(self):
        """The others may be told that their input is wrong, or that there was nothing to do."""
        return replace(self, refused_as_input=True)


def get(allowed, /, **query):
    return Request("GET", allowed, query=query)


def _write(method):
    return lambda allowed, /, **body: Request(method, allowed, body=body, writes=True)


post, put, patch, delete = map(_write, ("POST", "PUT", "PATCH", "DELETE"))


def form(allowed, /, **body):
    """A page, and the sending of its form."""
    return [get(allowed), post(allowed, **body)]


def each(requests, scene=None, **path):
    return [replace(request.at(**path), scene=scene) for request in requests]
