"""Every route, tried by everyone, against the table of who may use it."""

from dataclasses import replace

import pytest

from common.access import PUBLIC
from tests.whole import markup
from tests.whole.table import TABLE
from tests.whole.table.words import ANYONE, MEMBERS, PLAYERS, Request
from tests.whole.walking import ROUTES, ids_in, path_of, send, staged

pytestmark = pytest.mark.django_db

_STRANGERS = ("outsider", "visitor")


def _routes(wanted=lambda name, request: True):
    """A case for each route, with those of its requests that are wanted."""
    found = {name: [r for r in requests if wanted(name, r)] for name, requests in TABLE.items()}
    cases = [pytest.param(name, found[name], id=name) for name in found if found[name]]
    return pytest.mark.parametrize(("name", "requests"), cases)


def _is_by_link(name, request):
    return any(one.endswith("_link") for one in ids_in(name, request))


def _assert_harmless(outcome, case):
    assert not outcome.changed, f"{case}: {outcome}"
    assert not markup.has_mark(outcome.response), f"{case}: {outcome}"


def _assert_refused(outcome, request, case, *, knows=False):
    assert outcome.is_refusal or request.refused_as_input, f"{case}: {outcome}"
    assert not outcome.changed, f"{case}: {outcome}"
    assert knows or not markup.has_mark(outcome.response), f"{case}: {outcome}"


@pytest.fixture
def attempt(club, neighbours):
    """The outsider is a player of the other club."""
    who = {role: (club, role) for role in club.people}
    who |= {"outsider": (neighbours, "owner"), "visitor": ()}
    return lambda name, request, ids, role: send(name, request, ids, *who[role])


def test_the_table_has_every_route_and_every_method_of_the_api():
    assert set(TABLE) == set(ROUTES), "Say in tests/whole/table/ who may use each route."
    for name, route in ROUTES.items():
        if hasattr(route.view, "cls"):
            assert {request.method for request in TABLE[name]} == set(route.methods), name


@_routes()
def test_a_route_works_for_those_allowed_and_for_nobody_else(club, attempt, name, requests):
    for request in requests:
        # Where all are let in, the one with most to see and the one with least stand for them.
        everyone = request.allowed in (ANYONE, PLAYERS)
        with staged(request, club) as [ids]:
            for role in ("owner", *_STRANGERS) if everyone else ANYONE:
                outcome, case = attempt(name, request, ids, role), f"{request} as {role}"
                if role not in request.allowed:
                    # A member may be refused in words that name what they can see already.
                    knows = role in MEMBERS and outcome.response.status_code != 404
                    _assert_refused(outcome, request, case, knows=knows)
                    continue
                assert outcome.response.status_code < 400, f"{case}: {outcome}"
                assert not outcome.is_refusal, f"{case}: {outcome}"
                assert outcome.changed or not request.writes, f"{case}: {outcome}"
                if request.method == "GET":
                    assert not outcome.changed, case
                    if role in _STRANGERS and not _is_by_link(name, request):
                        _assert_harmless(outcome, case)


@_routes(lambda name, _: {request.method for request in TABLE[name]} < set(ROUTES[name].methods))
def test_a_method_that_the_table_leaves_out_does_nothing(club, attempt, name, requests):
    stated = requests[0]
    [method] = set(ROUTES[name].methods) - {stated.method}
    request = Request(method, (), stated.query | stated.body, path=stated.path)
    with staged(stated, club) as [ids]:
        assert not attempt(name, request, ids, stated.allowed[0]).changed
        if not _is_by_link(name, request):
            _assert_harmless(attempt(name, request, ids, "outsider"), request)


def _private_ids(name, request):
    return {one for one in ids_in(name, request) if one.endswith("_id") or one == "key"}


# A tap on a stranger's unit is left out, as the sender's own game keeps a note of its refusal.
@_routes(lambda name, request: len(_private_ids(name, request)) > 1 and "taps" not in name)
def test_one_of_our_ids_among_a_strangers_own_opens_nothing(club, neighbours, name, requests):
    for request in requests:
        role = "organiser" if "organiser" in request.allowed else "owner"
        with staged(request, club, neighbours) as [ours, theirs]:
            for one in sorted(_private_ids(name, request)):
                mixed = theirs | {one: ours[one]}
                outcome = send(name, request, mixed, neighbours, role)
                _assert_harmless(outcome, f"{request} with our {one}")


@_routes(lambda name, request: "{key}" in path_of(name, request))
def test_a_campaigns_links_show_its_public_pages_at_most(club, attempt, name, requests):
    for request in requests:
        with staged(request, club) as [ids]:
            for link in ("join_link", "seat_link", "read_link"):
                outcome = attempt(name, request, ids | {"key": ids[link]}, "outsider")
                if link != "read_link" or ROUTES[name].audience(request.method) is not PUBLIC:
                    _assert_refused(outcome, request, f"{request} by {link}")
                    continue
                assert outcome.response.status_code == 200, f"{request}: {outcome}"
                shown = outcome.response.content.decode(errors="replace")
                assert [key for key in ("join_link", "seat_link") if str(ids[key]) in shown] == []


def _changes_an_armory(name, request):
    is_what_links_are_for = "copy" in name or "follow" in name
    return request.writes and "{armory_id}" in path_of(name, request) and not is_what_links_are_for


@_routes(_changes_an_armory)
def test_an_armorys_link_is_no_leave_to_change_it(club, attempt, name, requests):
    link = {"link": "{armory_link}"}
    for request in requests:
        with staged(request, club) as [ids]:
            linked = replace(request.asking(**link), body=request.body | link)
            _assert_refused(attempt(name, linked, ids, "outsider"), request, request)


@_routes(lambda name, request: "{game_id}" in path_of(name, request))
def test_a_games_join_link_is_not_its_address(club, attempt, name, requests):
    for request in requests:
        outcome = attempt(name, request, club.ids | {"game_id": club.ids["table_link"]}, "outsider")
        _assert_refused(outcome, request, request)
