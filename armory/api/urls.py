from django.urls import URLPattern

app_name = "armory-api"
urlpatterns: list[URLPattern] = []
