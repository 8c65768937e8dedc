"""What holds on every route of the site."""

from common.access import PUBLIC, SITE_OWNER
from tests.support.routes import all_routes


def _requests():
    return [(route, method) for route in all_routes() for method in route.methods]


def test_every_route_states_who_may_use_it():
    unstated = [(m, route.pattern) for route, m in _requests() if route.audience(m) is None]
    assert unstated == []


def test_a_visitor_is_asked_to_sign_in_on_every_route_that_is_not_public(visitor_client):
    closed = [(route, m) for route, m in _requests() if route.audience(m) is not PUBLIC]
    assert closed
    for route, method in closed:
        response = visitor_client.generic(method, route.path)
        if route.path.startswith("/api/"):
            assert response.status_code == 401, (method, route.pattern)
        else:
            assert response.get("Location", "").startswith("/sign-in/"), (method, route.pattern)


def test_a_player_is_refused_on_every_route_of_the_owner(player_client):
    owners = [(route, m) for route, m in _requests() if route.audience(m) is SITE_OWNER]
    assert owners
    for route, method in owners:
        assert player_client.generic(method, route.path).status_code == 403, route.pattern


def test_no_route_breaks_on_an_empty_request_or_an_unknown_id(owner_client):
    for route, method in _requests():
        if route.name != "accounts:sign-out":
            assert owner_client.generic(method, route.path).status_code < 500, route.pattern
