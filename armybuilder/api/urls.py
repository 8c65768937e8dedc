from django.urls import URLPattern

app_name = "armybuilder-api"
urlpatterns: list[URLPattern] = []
