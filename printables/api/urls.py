from django.urls import path

from printables.api import views

app_name = "printables-api"
urlpatterns = [
    path("printouts/", views.Printouts.as_view(), name="list"),
    path("printouts/<slug:kind>/", views.Printout.as_view(), name="reference"),
    path("armies/<uuid:army_id>/printouts/<slug:kind>/", views.ArmyPrintout.as_view(), name="army"),
    path("games/<slug:game>/printouts/<slug:kind>/", views.GamePrintout.as_view(), name="game"),
]
