import pytest

from retold.documents.reader import Reader
from retold.errors import UnreadableError


@pytest.fixture(scope="session")
def reader():
    with Reader() as reader:
        yield reader


@pytest.fixture
def refusal(reader):
    def read(*arguments):
        with pytest.raises(UnreadableError) as caught:
            reader.read(*arguments)
        return caught.value

    return read
