"""The real server, started as a user starts it."""

import os
import signal
import socket

import pytest
from django.core.management import load_command_class
from playwright.sync_api import expect

from muster import network
from tests.support.command import free_port, run_muster
from tests.support.people import PASSWORD
from tests.support.server import fetch, serving


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("served") / "not yet made"


def test_the_first_start_prints_a_link_that_makes_the_owner_once(data_dir, open_browser):
    with serving(data_dir) as server:
        assert server.url.startswith("http://127.0.0.1:")
        page = open_browser(server.url, "phone")
        page.goto(server.owner_link)
        page.get_by_label("Name").fill("Olive")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Create account").click()
        expect(page.get_by_role("link", name="Invite players")).to_be_visible()
        assert fetch(server.owner_link).status == 404
    with serving(data_dir) as restarted:
        assert restarted.owner_link is None
        page.goto(restarted.url)
        expect(page.get_by_role("heading", level=1)).to_contain_text("Olive")


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send these signals to one process")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_server_stops_cleanly(data_dir, stop):
    with serving(data_dir) as server:
        assert fetch(server.url).status == 200
        stranger = fetch(server.url, {"Host": "elsewhere.example"})
        assert (stranger.status, b"--lan" in stranger.read()) == (400, True)
        server.process.send_signal(stop)
        assert server.process.wait(30) == 0
        assert server.process.stdout.read() == "Muster has stopped.\n"


def test_behind_a_proxy_the_public_address_is_served(data_dir):
    port = free_port()
    env = {"MUSTER_PUBLIC_URL": "https://muster.example"}
    with serving(data_dir, "--port", port, env=env) as server:
        assert server.url == "https://muster.example"
        proxied = {"Host": "muster.example", "X-Forwarded-Proto": "https"}
        # The health route is never redirected, so a fault here cannot send the test elsewhere.
        response = fetch(f"http://127.0.0.1:{port}/health/", proxied)
        assert response.status == 200
        assert "Strict-Transport-Security" in response.headers


def test_a_taken_port_gets_a_plain_message_and_no_data_is_touched(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        result = run_muster("--port", port, data_dir=tmp_path)
    assert result.returncode == 2
    assert result.stderr.startswith(f"Port {port} is already in use")
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_database_gets_a_plain_message(tmp_path):
    (tmp_path / "muster.sqlite3").write_text("This is not a database at all." * 100)
    result = run_muster("--port", 0, data_dir=tmp_path)
    assert result.returncode == 2
    assert result.stderr.startswith("Muster cannot open its database")


def test_on_a_network_the_greeting_has_a_qr_code_and_the_address_is_served(
    settings, monkeypatch, capsys, owner_client
):
    settings.ALLOWED_HOSTS, settings.LAN_URL = ["localhost"], ""
    monkeypatch.setattr(network, "lan_addresses", lambda: ["192.168.1.20"])
    command = load_command_class("muster", "serve")
    command._greet(command._answer_at("0.0.0.0", 8000))
    greeting = capsys.readouterr().out
    assert "http://192.168.1.20:8000/" in greeting
    assert "█" in greeting
    assert owner_client.get("/", headers={"Host": "192.168.1.20:8000"}).status_code == 200
    invited = owner_client.post("/api/v1/invitations/", headers={"Host": "localhost:8000"})
    assert invited.json()["url"].startswith("http://192.168.1.20:8000/join/")


def test_the_wifi_address_comes_before_virtual_adapters():
    adapters = [
        ("lo", "127.0.0.1"),
        ("eth1", "169.254.3.3"),
        ("VirtualBox Host-Only", "192.168.56.1"),
        ("wlan0", "10.0.0.7"),
    ]
    assert network.rank_addresses(adapters) == ["10.0.0.7", "192.168.56.1", "169.254.3.3"]
