from django.apps import AppConfig

from armybuilder import references


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        references.add_source(
            "force",
            heading="Campaign forces",
            opener="campaigns.fielding.open_force",
            lister="campaigns.fielding.force_choices",
        )
