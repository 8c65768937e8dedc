from django.urls import path

from printables import views

app_name = "printables"
urlpatterns = [
    path("print/", views.army, name="army"),
    path("print/blanks/", views.blanks, name="blanks"),
]
