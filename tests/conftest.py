from pathlib import Path

import pytest
from hypothesis import settings

from retold.checking.checker import Checker

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Tests never read or fill the user's cache. Exported models are shared, as an export takes minutes."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RETOLD_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def checker():
    checker = Checker()
    checker.warm()
    return checker


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parent / "samples"
