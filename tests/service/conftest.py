import pytest

from retold.archive.folder import open_folder
from tests.service.running import Service


@pytest.fixture(scope="package")
def service(tmp_path_factory, checker):
    """One service for all the tests that can share it. Each test has tenants of its own."""
    # Asking for the checker exports the model first, if that was never done.
    with Service(tmp_path_factory.mktemp("service") / "data") as running:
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
def database(tmp_path):
    with open_folder(tmp_path / "data") as opened:
        yield opened
