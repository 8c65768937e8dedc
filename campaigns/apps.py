from django.apps import AppConfig

from armybuilder import references
from common import site


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        site.add_link("Campaigns", "campaigns:list", order=20)
        site.add_home_panel("campaigns.views.lobby.tasks_panel", order=10)
        site.add_home_panel("campaigns.views.lobby.campaigns_panel", order=30)
        references.add_source(
            "force",
            heading="Campaign forces",
            opener="campaigns.fielding.open_force",
            lister="campaigns.fielding.force_choices",
        )
