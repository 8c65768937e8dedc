from django.urls import URLPattern

app_name = "printables-api"
urlpatterns: list[URLPattern] = []
