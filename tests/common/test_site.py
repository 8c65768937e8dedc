from contextlib import contextmanager

import pytest
from django.contrib.auth.models import AnonymousUser

from common import site
from common.access import SIGNED_IN

steps = []


@contextmanager
def work():
    steps.append("started")
    try:
        yield
    finally:
        steps.append("stopped")


def test_background_work_is_stopped_even_when_the_server_fails(monkeypatch):
    monkeypatch.setattr(site, "_background_work", {})
    site.add_background_work(f"{__name__}.work")
    with pytest.raises(ZeroDivisionError), site.background_work():
        raise ZeroDivisionError
    assert steps == ["started", "stopped"]


def test_navigation_shows_a_person_their_links_and_marks_the_nearest(monkeypatch, rf, player):
    monkeypatch.setattr(site, "_links", {})
    site.add_link("Tokens", "accounts:tokens", order=2, audience=SIGNED_IN)
    site.add_link("Account", "accounts:account", order=1)
    request = rf.get("/account/tokens/")

    def shown_to(user):
        request.user = user
        return [(link.label, link.is_current) for link in site.navigation(request)]

    assert shown_to(player) == [("Account", False), ("Tokens", True)]
    assert shown_to(AnonymousUser()) == [("Account", True)]
