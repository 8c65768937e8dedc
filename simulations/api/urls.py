from django.urls import URLPattern

app_name = "simulations-api"
urlpatterns: list[URLPattern] = []
