from django.urls import include, path

from tracker.api import views

app_name = "tracker-api"

_of_a_game = [
    path("", views.TrackedGame.as_view(), name="game"),
    path("state/", views.State.as_view(), name="state"),
    path("taps/", views.Taps.as_view(), name="taps"),
    path("helpers/<slug:helper>/plan/", views.HelperPlan.as_view(), name="plan"),
    path("helpers/<slug:helper>/roll/", views.HelperRoll.as_view(), name="roll"),
    path("map/", views.Map.as_view(), name="map"),
    path("end/", views.End.as_view(), name="end"),
]

urlpatterns = [
    path("tracked-games/", views.TrackedGames.as_view(), name="games"),
    path("tracked-games/join/", views.Join.as_view(), name="join"),
    path("tracked-games/<uuid:game>/", include(_of_a_game)),
]
