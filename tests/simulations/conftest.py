import pytest

from simulations.jobs import worker


@pytest.fixture(autouse=True)
def _no_worker_outlives_its_test(request):
    """Asking for the database first has the worker stop before the tables are emptied."""
    for name in {"transactional_db", "db"} & set(request.fixturenames):
        request.getfixturevalue(name)
    yield
    worker.stop()
