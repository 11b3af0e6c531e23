"""The job that Retold's speed is set against: Vrbanec's DLPDM on sentence-transformers, over a folder of files.

It has the benefit of Retold's quick reading and word tiling. Run it: python -m tests.benchmarks.thesis_pipeline PATH...
"""

import sys

import numpy as np
from sentence_transformers import SentenceTransformer

from retold.detection.dlpdm import find_sentences, prepare
from retold.detection.entry import Entry
from retold.documents.intake import gather
from retold.documents.reader import Reader
from retold.encoder.choice import DEFAULT_MODEL
from retold.encoder.vectors import Vectors
from retold.settings import Settings


def main(paths):
    with Reader() as reader:
        entries = [Entry(item.name, reader.read(item.load(), item.suffix)) for item in gather(paths)]
    settings, model = Settings(method="dlpdm"), SentenceTransformer(DEFAULT_MODEL)
    prepared = [prepare(entry.document) for entry in entries]
    wholes = model.encode([texts[0] for _, texts in prepared], normalize_embeddings=True)
    # As in the thesis, only a document that resembles another has its sentences encoded.
    goes_on = (wholes @ wholes.T > settings.document_threshold).sum(axis=1) > 1
    vectors = {
        entry.id: Vectors(np.array(spans), np.vstack([whole, model.encode(texts[1:])]))
        for entry, (spans, texts), whole, similar in zip(entries, prepared, wholes, goes_on, strict=True)
        if similar
    }
    pool = [entry for entry in entries if entry.id in vectors]
    flagged = sum(map(len, find_sentences(pool, pool, vectors, settings)))
    print(f"went on with {len(pool)} of {len(entries)} documents and flagged {flagged} sentence pairs")


if __name__ == "__main__":
    main(sys.argv[1:])
