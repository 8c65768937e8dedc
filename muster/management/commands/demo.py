import secrets
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandParser
from django.db import connection

from accounts.models import User
from common.commands import MusterCommand
from common.errors import Refused
from rulesets.core.words import listed, look_up
from rulesets.registry import games


class Command(MusterCommand):
    help = (
        "Fill an empty data folder with a campaign in mid-season.\n"
        "It refuses a folder that has any account in it."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--game", help="the campaign's game (default: the first one)")
        self.add_json_option(parser)

    def handle(self, *, game: str | None, json: bool, **_: Any) -> None:
        from muster.demo import CLUB, create_demo

        keys = {ruleset.key: ruleset.key for ruleset in games() if ruleset.career}
        game = look_up(game, keys, "game") if game else next(iter(keys))
        # Before migrating, so that real data is left exactly as it was.
        if User._meta.db_table in connection.introspection.table_names() and User.objects.exists():
            raise Refused(
                f"The data in {settings.DATA_DIR} already has accounts, and the demo never mixes "
                "with it. Set MUSTER_DATA_DIR to a new folder, and run this again."
            )
        call_command("migrate", interactive=False, verbosity=0)
        password = secrets.token_hex(5)
        campaign = create_demo(game=game, password=password)
        organiser, *players = CLUB
        if json:
            self.write_json({"campaign": campaign.id, "players": list(CLUB), "password": password})
            return
        self.stdout.write(
            f"{campaign.name} is in mid-season, in {settings.DATA_DIR}.\n"
            "Start the server with `muster`, and sign in as its organiser:\n\n"
            f"    Name:      {organiser}\n"
            f"    Password:  {password}\n\n"
            f"The other players are {listed(players)}, with the same password."
        )
