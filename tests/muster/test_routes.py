from tests.support.routes import all_routes


def test_every_route_states_who_may_use_it():
    unstated = [
        f"{method} /{route.pattern}"
        for route in all_routes()
        for method in route.methods
        if route.audience(method) is None
    ]
    assert unstated == []


def test_the_home_page_and_the_api_reference_are_open_to_visitors(visitor_client):
    for url in ("/", "/api/v1/", "/api/v1/schema/"):
        assert visitor_client.get(url).status_code == 200
