import pytest

from retold.service.store import open_store
from tests.service.running import Service, configured
from tests.service.servers import Servers


@pytest.fixture(scope="package")
def servers():
    with Servers() as running:
        yield running


@pytest.fixture(scope="package", params=["sqlite", "postgresql"])
def new_store(request):
    """Gives the variables that choose an empty store. A test that has a service or a database runs on both kinds."""
    return dict if request.param == "sqlite" else request.getfixturevalue("servers").new_store


@pytest.fixture(scope="package")
def service(tmp_path_factory, checker, new_store):
    """One service for all the tests that can share it. Each test has tenants of its own."""
    # Asking for the checker exports the model first, if that was never done.
    with Service(tmp_path_factory.mktemp("service") / "data", **new_store()) as running:
        running.await_model()
        yield running
    assert "Traceback" not in running.log
    assert " ERROR " not in running.log, running.log


@pytest.fixture
def client(service):
    """A new tenant, with the empty collection `class`."""
    client = service.client()
    client.put_collection("class")
    return client


@pytest.fixture
def database(tmp_path, new_store):
    with open_store(configured(tmp_path / "data", new_store())) as opened:
        yield opened


@pytest.fixture
def sqlite(tmp_path):
    with open_store(configured(tmp_path / "sqlite", {})) as opened:
        yield opened
