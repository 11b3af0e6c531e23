"""Gives stored documents their vectors and their place in the index, encoding each only once for a model."""

import hashlib
from collections.abc import Mapping

from retold.archive.codes import Coder
from retold.archive.database import Database
from retold.archive.vectors import load_vectors, save_vectors
from retold.checking.checker import Checker
from retold.detection.windows import WINDOW_WORDS, search_rows
from retold.documents.document import Document
from retold.encoder.vectors import Vectors
from retold.settings import Method

# All of a model's vectors lean one way. Model-written sentences on unrelated things show which, and unlike the
# archive's own mean they never change.
ORDINARY_TEXT = """
The committee met on Tuesday and put off its decision until the spring. I think that young people learn most when
they are allowed to make mistakes. Water expands as it freezes, which is why pipes burst in winter. She closed the
door quietly and walked down to the harbour. Prices rose faster than wages in the second half of the century.
We evaluate the proposed method on three data sets and report its accuracy. Some critics argue that the novel is
really about memory. Why should anyone pay for something that they never use? The patients in the control group
received no treatment. However, there are several reasons to doubt this explanation. My brother plays football every
weekend with his friends. The court held that the contract was void. A program reads its input, changes it and writes
the result. In conclusion, both sides have good points, but the benefits are greater. The river floods the valley
almost every year. The king's army was defeated, and he fled to the north.
"""


def open_coder(checker: Checker) -> Coder:
    ordinary = Document(text=ORDINARY_TEXT)
    return Coder(search_rows(ordinary, checker.encode(ordinary, "passages")).mean(axis=0))


def index_fingerprint(checker: Checker) -> str:
    recipe = f"{checker.fingerprint('passages')} {WINDOW_WORDS} {ORDINARY_TEXT}"
    return hashlib.sha256(recipe.encode()).hexdigest()[:16]


def stored_vectors(
    database: Database, checker: Checker, documents: Mapping[int, Document], method: Method
) -> dict[int, Vectors]:
    fingerprint = checker.fingerprint(method)
    with database.read() as session:
        return load_vectors(session, documents.keys(), method, fingerprint)


def encode_and_store(database: Database, checker: Checker, key: int, document: Document, method: Method) -> Vectors:
    vectors, fingerprint = checker.encode(document, method), checker.fingerprint(method)
    with database.write(ring=False) as session:
        save_vectors(session, key, method, fingerprint, vectors)
    return vectors
