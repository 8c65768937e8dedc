from django.urls import include, path

from simulations.lab import views
from simulations.lab.forecasts.views import forecast

_of_a_study = [
    path("", views.study, name="study"),
    path("cancel/", views.cancel, name="cancel-study"),
    path("delete/", views.delete, name="delete-study"),
    path("prices/", views.prices, name="apply-prices"),
    path("keep/", views.keep, name="keep-opponent"),
    path("changes/<int:number>/", views.change, name="apply-change"),
]

urlpatterns = [
    path("lab/", views.lab, name="lab"),
    path("lab/<uuid:study_id>/", include(_of_a_study)),
    path("opponent/", views.opponent, name="opponent"),
    path("what-if/", views.what_if, name="what-if"),
    path("forecast/", forecast, name="forecast"),
]
