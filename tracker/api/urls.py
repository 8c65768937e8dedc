from django.urls import URLPattern

app_name = "tracker-api"
urlpatterns: list[URLPattern] = []
