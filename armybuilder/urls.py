from django.urls import URLPattern

app_name = "armybuilder"
urlpatterns: list[URLPattern] = []
