from django.urls import URLPattern

app_name = "armory"
urlpatterns: list[URLPattern] = []
