import pytest


@pytest.fixture
def workshop(settings):
    """The real site, with the extra routes of `workshop.py`."""
    settings.ROOT_URLCONF = "tests.common.workshop"
