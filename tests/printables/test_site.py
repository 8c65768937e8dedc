from html import unescape

import pytest
from playwright.sync_api import expect

from armybuilder.services.armies import store_army
from tests.printables.armies import SAMPLE, named
from tests.printables.reading import Reading
from tests.support.browser import assert_accessible

pytestmark = pytest.mark.django_db


@pytest.fixture
def army(player):
    odd = named("Vega \U00013000", army_name='R&D <b>"Łódź"/..')
    return store_army(actor=player, army=odd, armory=None)


def test_a_visitor_prints_a_sample_and_the_paper_is_remembered(visitor_client):
    choices = {"army": SAMPLE, "kind": "unit-cards", "paper": "letter", "backs": "on"}
    response = visitor_client.get("/print/", choices)
    assert response["Content-Type"] == "application/pdf"
    assert "Muster-Missing-Characters" not in response
    assert [page.width for page in Reading(response.content).pages] == [612, 612]
    again = visitor_client.get("/print/", {"army": SAMPLE})
    assert again.context["form"]["paper"].value() == "letter"


def test_the_page_warns_of_missing_characters_before_the_download(player_client, army):
    page = player_client.get("/print/", {"army": army.id}).text
    assert "U+13000" in page
    assert "<b>" not in page
    assert army.name in unescape(page)


def test_the_owner_prints_through_the_api(player_api, army):
    response = player_api.get(f"/api/v1/armies/{army.id}/printouts/quick-play/")
    assert response["Muster-Missing-Characters"] == "U+13000"
    assert "/" not in response["Content-Disposition"]
    assert Reading(response.content).says(army.name)


def test_the_api_lists_what_there_is_to_print(player_api, army):
    answer = player_api.get("/api/v1/printouts/", {"army": army.id}).json()
    assert answer["printouts"][0]["kind"] == "pack"
    assert (answer["problems"], answer["missing_characters"]) == ([], ["\U00013000"])


def test_nobody_else_prints_a_private_army(outsider_client, visitor_client, army):
    for client in (outsider_client, visitor_client):
        for url in ("/print/", "/api/v1/printouts/", "/api/v1/printouts/pack/"):
            assert client.get(url, {"army": army.id, "kind": "pack"}).status_code == 404
        assert client.get(f"/api/v1/armies/{army.id}/printouts/pack/").status_code in (401, 404)


def test_a_shared_army_prints_for_anyone_with_the_link(visitor_api, army):
    army.share_token = "a-token"
    army.save()
    response = visitor_api.get("/api/v1/printouts/counters/", {"army": "shared:a-token"})
    assert Reading(response.content).says("Vega")


@pytest.mark.parametrize(
    ("path", "said"),
    [
        (f"posters/?army={SAMPLE}", "unit-cards"),
        (f"pack/?army={SAMPLE}&paper=a3", "a3"),
        (f"map/?army={SAMPLE}&seed=-1", "seed"),
        ("map/?army=sample:hexgrid/1&mission=picnic", "picnic"),
        ("pack/", "army"),
    ],
)
def test_the_api_says_what_is_wrong_with_a_choice(visitor_api, path, said):
    response = visitor_api.get(f"/api/v1/printouts/{path}")
    assert response.status_code == 400
    assert said in response.text


def test_a_bad_choice_on_the_page_is_shown_on_the_form(visitor_client):
    response = visitor_client.get("/print/blanks/", {"game": "hexgrid", "kind": "map", "seed": "x"})
    assert response.status_code == 400
    assert list(response.context["form"].errors) == ["seed"]


def test_a_visitor_prints_a_games_blanks(visitor_client):
    for url in (
        "/print/blanks/?game=percentile&kind=blank-cards",
        "/api/v1/games/percentile/printouts/blank-cards/",
    ):
        assert Reading(visitor_client.get(url).content).says("Marksmanship")


def test_without_an_army_the_page_offers_some(visitor_client):
    assert SAMPLE in visitor_client.get("/print/").text


def test_one_tap_downloads_the_whole_pack(page):
    page.goto(f"/print/?army={SAMPLE}")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Print")
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the whole pack").click()
    assert download.value.suggested_filename.endswith(" - Pack.pdf")
    assert Reading(download.value.path().read_bytes()).says("Quick play card")
