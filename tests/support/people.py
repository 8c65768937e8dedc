"""Players, and clients that are signed in as them."""

from django.test import Client
from rest_framework.test import APIClient

from accounts.models import User
from accounts.tokens import create_token

PASSWORD = "six sided dice"
HTMX = {"HX-Request": "true"}


def make_player(name, **fields):
    return User.objects.create_user(name, PASSWORD, **fields)


def client_for(user):
    client = Client()
    client.force_login(user)
    return client


def api_client_for(user):
    _, secret = create_token(actor=user, name="Tests")
    client = APIClient()
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {secret}")
    return client
