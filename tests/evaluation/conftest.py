import pytest
from typer.testing import CliRunner

from retold.checking.checker import Checker
from retold.cli import app
from tests.evaluation.tiny import train_tiny


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    return train_tiny(tmp_path_factory.mktemp("ensemble") / "tiny.json")


@pytest.fixture(scope="module")
def retold(checker):
    """Runs a command in this process, which saves loading the libraries and the model again for each."""

    def run(*arguments, status=0):
        done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Checker, "encoder", checker.encoder)
        yield run
