from playwright.sync_api import expect

from tests.support.browser import assert_accessible, sign_in
from tests.support.people import PASSWORD, make_player


def test_people_are_listed_in_natural_order(owner_api):
    for name in ("Player 10", "player 2"):
        make_player(name)
    listed = owner_api.get("/api/v1/people/").json()["results"]
    assert [person["username"] for person in listed] == ["olive", "player 2", "Player 10"]


def test_the_last_owner_cannot_step_down(owner, owner_api, player):
    own = f"/api/v1/people/{owner.id}/"
    assert "needs an owner" in owner_api.patch(own, {"is_owner": False}).json()["detail"]
    assert owner_api.patch(own, {"is_active": False}).status_code == 400
    assert owner_api.patch(f"/api/v1/people/{player.id}/", {"is_owner": True}).json()["is_owner"]
    assert owner_api.patch(own, {"is_owner": False}).json()["is_owner"] is False


def test_a_player_may_take_any_name_that_is_free(player_api, teammate):
    assert player_api.patch("/api/v1/account/", {"username": "TAM"}).status_code == 400
    assert player_api.patch("/api/v1/account/", {"username": "Pat"}).json()["username"] == "Pat"


def test_a_player_cannot_make_themselves_an_owner(player_api):
    assert player_api.patch("/api/v1/account/", {"is_owner": True}).json()["is_owner"] is False


def test_an_owner_invites_a_player_and_later_suspends_them(owner, desktop, phone):
    sign_in(desktop, owner)
    desktop.goto("/people/")
    desktop.get_by_role("button", name="Make an invitation").click()
    link = desktop.get_by_label("Invitation link").input_value()
    assert_accessible(desktop)

    phone.goto(link)
    phone.get_by_label("Name").fill("Newcomer")
    phone.get_by_label("Password").fill(PASSWORD)
    phone.get_by_role("button", name="Create account").click()
    expect(phone.get_by_role("heading", level=1)).to_contain_text("Newcomer")
    phone.goto("/account/tokens/")
    phone.get_by_label("What is it for?").fill("Bot")
    phone.get_by_role("button", name="Make a token").click()
    expect(phone.get_by_label("Your new token")).to_be_visible()
    assert_accessible(phone)

    desktop.reload()
    desktop.get_by_label("Manage Newcomer").click()
    desktop.get_by_role("button", name="Suspend").click()
    desktop.get_by_role("button", name="Yes").click()
    expect(desktop.get_by_text("Suspended", exact=True)).to_be_visible()
    phone.goto("/account/")
    expect(phone.get_by_role("heading", name="Sign in")).to_be_visible()
