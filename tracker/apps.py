from django.apps import AppConfig

from common import site
from common.access import SIGNED_IN


class TrackerConfig(AppConfig):
    name = "tracker"

    def ready(self) -> None:
        site.add_link("Play", "tracker:games", order=25, audience=SIGNED_IN)
        site.add_home_panel("tracker.views.games.home_panel", order=5)
