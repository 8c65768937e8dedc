"""Every kind of page of the club, on a phone."""

from tests.support.browser import assert_accessible, settle, sign_in
from tests.whole.club import Club
from tests.whole.markup import marked, signed
from tests.whole.table import TABLE
from tests.whole.walking import address, fetch


def _visits(club):
    for name, requests in TABLE.items():
        for request in requests:
            if request.method == "GET" and not request.scene and "api" not in name:
                url = address(name, request, club.ids)
                yield url, request.allowed[0]
                if "visitor" in request.allowed:
                    yield url, None


def _pages(club):
    """One visit for each template that draws a whole page."""
    found = {}
    for url, role in _visits(club):
        response = fetch(url, club if role else None, role)
        if response.getvalue().lstrip().lower().startswith(b"<!doctype html"):
            found.setdefault(response.templates[0].name, (url, role))
    return found.values()


def test_every_page_is_accessible_fits_a_phone_and_keeps_markup_as_text(phone):
    club, faults = Club(marked, signed), []
    pages = _pages(club)
    assert len(pages) > 50
    for url, role in pages:
        phone.context.clear_cookies()
        if role:
            sign_in(phone, club.people[role])
        phone.goto(url)
        settle(phone)
        try:
            assert_accessible(phone)
            assert phone.locator("zq, zn").count() == 0, f"{url} has a player's markup"
        except AssertionError as fault:
            faults.append(str(fault))
    assert not faults, "\n".join(faults)
