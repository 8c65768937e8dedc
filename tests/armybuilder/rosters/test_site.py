"""Rosters on the pages, in the API and at the command line."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from armybuilder import models
from armybuilder.selectors import load_army
from armybuilder.services import armies, rosters
from tests.armybuilder.rosters.files import (
    STEADY,
    as_json,
    as_xml,
    doctrine,
    pikemen,
    roster,
    selection,
    warband,
    warden,
    zipped,
)
from tests.printables.reading import Reading, printed
from tests.support.browser import assert_accessible, sign_in
from tests.support.command import run_muster

SECRET = "Ring me on 555 0100"
ROSZ = zipped({"a.ros": as_xml(warband())})
NEWER = as_json(roster(doctrine(), pikemen(8), selection("Heron", type="model"), total=85))


def sent(data, name="wardens.rosz"):
    return {"file": SimpleUploadedFile(name, data)}


@pytest.fixture
def imported(player):
    return armies.import_army(actor=player, data=ROSZ, name="wardens.rosz")


def labels(row):
    return [(unit.number, unit.label) for unit in load_army(row).units]


def test_the_api_stores_a_roster_at_once_and_keeps_its_file(player_api, player_client):
    answer = player_api.post("/api/v1/armies/import/", sent(ROSZ, "odd.txt"), format="multipart")
    army = answer.json()
    assert (answer.status_code, army["game_name"], army["costs"]) == (
        201,
        "Marsh Wars",
        {"pts": 105},
    )
    assert army["sheet"]["rules"][0]["name"] == "Ebb"
    page = player_client.get(f"/armies/{army['id']}/").text
    assert "&lt;CLAN&gt;" in page
    assert page.count(STEADY.strip()) == 1
    originals = f"/api/v1/armies/{army['id']}/originals/"
    (file,) = player_api.get(originals).json()["results"]
    original = player_api.get(f"{originals}{file['id']}/")
    assert original.content == ROSZ
    assert 'filename="odd.rosz"' in original["Content-Disposition"]


def test_a_refused_file_stores_nothing(player_api, player_client):
    for path in ("/api/v1/armies/import/", "/api/v1/rosters/"):
        assert player_api.post(path, sent(ROSZ[:-9]), format="multipart").status_code == 400
    assert "catalogue (.cat)" in player_client.post("/armies/import/", sent(b"<catalogue/>")).text
    assert not models.Army.objects.exists()
    assert not models.RosterFile.objects.exists()


def test_the_api_previews_corrects_and_corrects_again(player_api):
    stale = as_xml(roster(doctrine(), warden(), total=60))
    preview = player_api.post("/api/v1/rosters/", sent(stale), format="multipart").json()
    assert preview["totals"] == [
        {"currency": "pts", "summed": 55, "declared": 60, "difference": -5}
    ]
    assert not models.Army.objects.exists()
    accept = f"/api/v1/rosters/{preview['id']}/army/"
    promoted = {"id": preview["selections"][0]["id"], "is_unit": True, "models": 3}
    army = player_api.post(accept, {"selections": [promoted]}).json()
    assert [(u["number"], u["name"]) for u in army["units"]] == [(1, "Doctrine"), (2, "Warden")]
    assert player_api.post(accept, {}).status_code == 404

    selections = f"/api/v1/armies/{army['id']}/selections/"
    first = player_api.get(selections).json()["selections"][0]
    assert (first["is_unit"], first["models"]) == (True, 3)
    army = player_api.post(
        selections, {"selections": [{"id": first["id"], "is_unit": False}]}
    ).json()
    assert ([unit["name"] for unit in army["units"]], army["costs"]) == (["Warden"], {"pts": 55})


def test_a_newer_list_keeps_each_units_number_and_notes_and_can_be_undone(player_api, imported):
    api, before = f"/api/v1/armies/{imported.id}/", load_army(imported)
    pikes = str(before.units[1].id)
    player_api.patch(f"{api}units/{pikes}/", {"name": "The Rushes", "notes": "Held the ford."})
    upload = player_api.post("/api/v1/rosters/", sent(NEWER), format="multipart").json()
    version = f"{api}versions/{upload['id']}/"
    assert [match["continues"] for match in player_api.get(version).json()["matches"]] == [pikes]

    army = player_api.post(version, {}).json()
    assert [(u["id"] == pikes, u["number"], u["name"], u["notes"]) for u in army["units"]] == [
        (True, 2, "The Rushes", "Held the ford."),
        (False, 3, "Heron", ""),
    ]
    assert (army["costs"], imported.roster_files.count()) == ({"pts": 85}, 2)
    assert player_api.post(f"{api}undo/").json()["costs"] == {"pts": 105}
    assert labels(imported) == [(1, "Warden"), (2, "The Rushes")]


def test_the_player_can_overrule_a_proposed_match(player, player_api, imported):
    upload = rosters.upload_roster(actor=player, data=NEWER)
    _, pikes, heron = (line.id for line in upload.lines)
    leader = load_army(imported).units[0].id
    chosen = [{"id": pikes, "continues": None}, {"id": heron, "continues": leader}]
    player_api.post(
        f"/api/v1/armies/{imported.id}/versions/{upload.row.id}/", {"selections": chosen}
    )
    assert labels(imported) == [(3, "Pikemen"), (1, "Heron")]


def test_an_army_built_from_an_armory_takes_no_list(player, player_api, army):
    upload = rosters.upload_roster(actor=player, data=NEWER)
    answer = player_api.post(f"/api/v1/armies/{army.id}/versions/{upload.row.id}/", {})
    assert "not imported from a roster" in answer.json()["detail"]


def test_uploads_and_originals_are_their_owners_alone(player, imported, outsider_client):
    upload, file = rosters.upload_roster(actor=player, data=NEWER).row, imported.roster_files.get()
    own = armies.import_army(actor=outsider_client.get("/").wsgi_request.user, data=ROSZ)
    for path in (
        f"/armies/import/{upload.id}/",
        f"/api/v1/rosters/{upload.id}/",
        f"/armies/{own.id}/versions/{upload.id}/",
        f"/armies/{own.id}/originals/{file.id}/",
        f"/armies/{imported.id}/originals/{file.id}/",
    ):
        assert outsider_client.get(path).status_code == 404, path


def test_only_the_latest_five_uploads_wait(player, imported):
    ids = [rosters.upload_roster(actor=player, data=NEWER).row.id for _ in range(7)]
    waiting = models.RosterFile.objects.filter(army=None).values_list("id", flat=True)
    assert (set(waiting), imported.roster_files.count()) == (set(ids[2:]), 1)


def test_a_shared_link_never_shows_the_notes_typed_into_a_roster(
    player, player_client, outsider_client
):
    noted = {"customNotes": SECRET}
    unit = warden(selections=[selection("Spear", **noted)], **noted)
    row = armies.import_army(actor=player, data=as_xml(roster(doctrine() | noted, unit, **noted)))
    reference = f"shared:{armies.share(actor=player, army_id=row.id).share_token}"
    assert SECRET in player_client.get(f"/armies/{row.id}/").text
    copy = outsider_client.post("/armies/copy/", {"army": reference})["Location"]
    for path in ("/armies/read/", "/armies/export/", "/api/v1/armies/read/", copy):
        text = outsider_client.get(path, {"army": reference}).text
        assert ("Warden" in text, SECRET in text) == (True, False), path
    pdf = outsider_client.get("/api/v1/printouts/pack/", {"army": reference}).content
    assert SECRET not in Reading(pdf).text


def test_an_imported_army_takes_a_name_and_colour_and_keeps_its_game(player_client, imported):
    given = {"army-name": "Fen Guard", "army-colour": "#112233"}
    page = player_client.post(f"/armies/{imported.id}/settings/", given, follow=True).text
    assert ("Fen Guard" in page, "Marsh Wars" in page) == (True, True)


def test_the_page_takes_the_same_queries_for_any_size(
    player, player_client, django_assert_max_num_queries
):
    row = armies.import_army(actor=player, data=as_xml(roster(*map(pikemen, range(1, 40)))))
    with django_assert_max_num_queries(10):
        player_client.get(f"/armies/{row.id}/")


def test_character_sheets_have_the_armys_configuration_and_each_long_rule_once(imported):
    paper = printed(load_army(imported), "character-sheets")
    assert paper.says("Doctrine (Low Tide)")
    assert " ".join(paper.text.split()).count("A steady unit never") == STEADY.count("A steady")


def test_validate_and_print_take_a_roster(tmp_path):
    path, pdf = tmp_path / "list", tmp_path / "cards.pdf"
    path.write_bytes(ROSZ)
    checked = run_muster("validate", path, "--json")
    report = json.loads(checked.stdout)
    assert (checked.returncode, report["game"], report["costs"]) == (0, "imported", {"pts": 105})
    assert run_muster("print", path, "--kind", "unit-cards", "-o", pdf).returncode == 0
    assert all(Reading(pdf.read_bytes()).says(unit["name"]) for unit in report["units"])


def test_a_player_drops_a_roster_in_corrects_it_and_brings_a_newer_list(new_page, player):
    page = new_page("phone")

    def drop(data):
        file = {"name": "list.rosz", "mimeType": "application/octet-stream", "buffer": data}
        page.locator("input[type=file]").set_input_files(file)

    sign_in(page, player)
    page.goto("/armies/import/")
    drop(as_xml(warband() | {"costs": roster(total=100)["costs"]}))
    expect(page.get_by_text("which is 5 more")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("checkbox", name="Warden").uncheck()
    page.get_by_label("Models in Pikemen").fill("6")
    page.get_by_role("button", name="Make the army").click()
    expect(page.locator("article.card")).to_contain_text(["6 models"])
    assert_accessible(page)

    page.get_by_role("link", name="Newer list").click()
    drop(NEWER)
    expect(page.get_by_label("Pikemen counts as").locator(":checked")).to_contain_text("Continues")
    assert_accessible(page)
    page.get_by_role("button", name="Take the newer list").click()
    expect(page.locator("article.card")).to_contain_text(["8 models", "Heron"])
