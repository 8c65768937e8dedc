from django.urls import URLPattern

app_name = "printables"
urlpatterns: list[URLPattern] = []
