from django.urls import path

from armory.api import armories, games

app_name = "armory-api"

urlpatterns = [
    path("armories/", armories.Armories.as_view(), name="armories"),
    path("armories/<uuid:armory_id>/", armories.OneArmory.as_view(), name="armory"),
    path("armories/<uuid:armory_id>/entries/", armories.Entries.as_view(), name="entries"),
    path(
        "armories/<uuid:armory_id>/entries/<uuid:entry_id>/",
        armories.OneEntry.as_view(),
        name="entry",
    ),
    path("games/", games.Games.as_view(), name="games"),
    path("games/<slug:game>/", games.OneGame.as_view(), name="game"),
    path("games/<slug:game>/missions/", games.GameMissions.as_view(), name="missions"),
    path("games/<slug:game>/briefing/", games.GameBriefing.as_view(), name="briefing"),
]
