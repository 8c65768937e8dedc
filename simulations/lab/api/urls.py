from django.urls import path

from simulations.lab.api import views

urlpatterns = [
    path("studies/", views.Studies.as_view(), name="studies"),
    path("studies/<uuid:study_id>/", views.OneStudy.as_view(), name="study"),
    path("studies/<uuid:study_id>/cancel/", views.CancelStudy.as_view(), name="cancel-study"),
    path("studies/<uuid:study_id>/prices/", views.Prices.as_view(), name="apply-prices"),
    path("studies/<uuid:study_id>/keep/", views.KeepOpponent.as_view(), name="keep-opponent"),
    path(
        "studies/<uuid:study_id>/changes/<int:number>/",
        views.ApplyChange.as_view(),
        name="apply-change",
    ),
    path("pricings/", views.Pricings.as_view(), name="pricings"),
    path("opponents/", views.Opponents.as_view(), name="opponents"),
    path("what-ifs/", views.WhatIfs.as_view(), name="what-ifs"),
    path("forecasts/<uuid:battle_id>/", views.BattleForecast.as_view(), name="forecast"),
]
