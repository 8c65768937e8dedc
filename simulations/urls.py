from django.urls import include, path

app_name = "simulations"

urlpatterns = [
    path("", include("simulations.odds.urls")),
]
