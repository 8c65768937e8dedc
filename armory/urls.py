from django.urls import path

from armory.views import browsing, games

app_name = "armory"

urlpatterns = [
    path("armories/", browsing.armories, name="list"),
    path("armories/<uuid:armory_id>/", browsing.armory, name="armory"),
    path("armories/<uuid:armory_id>/<uuid:entry_id>/", browsing.entry, name="entry"),
    path("games/", games.game_list, name="games"),
    path("games/<slug:game>/", games.rules, name="rules"),
    path("games/<slug:game>/armory/", browsing.built_in, name="built-in"),
    path("games/<slug:game>/missions/", games.missions, name="missions"),
]
