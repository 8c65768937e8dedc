from django.apps import AppConfig

from common import site
from common.access import SITE_OWNER


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        site.add_home_panel("accounts.views.people.home_panel", order=40, audience=SITE_OWNER)
