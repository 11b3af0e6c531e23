"""A tiny ensemble, trained on the model-written pairs beside this file."""

from pathlib import Path

from retold.checking.cache import Cache
from retold.evaluation.choices import Clustering
from retold.evaluation.reading import read_pairs
from retold.evaluation.training import train

PAIRS = Path(__file__).with_name("pairs.tsv")


def silent(stage, size):
    return lambda done: None


def train_tiny(path, checker=None):
    """Writes its file. It accepts a light rewording, and rejects a free one or a sentence on the same topic.

    A checker adds its model's similarities.
    """
    contents, _ = train(read_pairs(PAIRS), Clustering(centroids=2), checker, Cache(enabled=False), silent)
    path.write_text(contents.model_dump_json(), encoding="utf-8")
    return path
