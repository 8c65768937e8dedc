import pytest

from rulesets.registry import registered
from tests.printables.armies import AnySheets


@pytest.fixture
def game():
    with registered(AnySheets()) as ruleset:
        yield ruleset
