"""What a user may choose about the model. It imports nothing heavy, so --help can show it."""

from typing import Literal

DeviceChoice = Literal["auto", "cpu", "cuda"]

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
