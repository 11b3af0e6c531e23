"""Tokenizers that know only the pieces that occur in some texts, and split those texts just as the whole one does.

A multilingual model's 250,000 pieces take longer to load than an essay takes to encode. A unigram model scores each
piece by itself, so the pieces that a text does not hold have no say in how it is split.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import numpy as np
from tokenizers import Encoding, Tokenizer

# The frame is the tokenizer with only the pieces that every excerpt needs. The others are stored in sorted order.
FRAME, PIECES, SCORES = "frame.json", "pieces.npy", "scores.npy"


def has_excerpts(folder: Path) -> bool:
    return (folder / FRAME).exists()


def prepare_excerpts(whole: Tokenizer, folder: Path) -> None:
    """Does nothing for other kinds of tokenizer."""
    frame = json.loads(whole.to_str()) | {"padding": None, "truncation": None}
    model, added = frame["model"], [token["id"] for token in frame["added_tokens"]]
    if model["type"] != "Unigram" or model["byte_fallback"] or max(added, default=0) >= len(model["vocab"]):
        return
    pieces, scores = map(np.array, zip(*model["vocab"], strict=True))
    # The frame names these by number, so they keep their places.
    numbered = range(max([model["unk_id"] or 0, *whole.encode("").ids]) + 1)
    # An unknown character's score is reckoned from the lowest.
    kept = list(dict.fromkeys([*numbered, *added, int(scores.argmin())]))
    order = np.argsort(pieces)
    order = order[~np.isin(order, kept)]
    np.save(folder / PIECES, pieces[order])
    np.save(folder / SCORES, np.rec.fromarrays([order, scores[order]], dtype=[("id", "i8"), ("score", "f8")]))
    model["vocab"] = [model["vocab"][each] for each in kept]
    (folder / FRAME).write_text(json.dumps({"tokenizer": frame, "ids": kept}))


def excerpt(folder: Path, texts: Sequence[str]) -> tuple[Tokenizer, list[int]]:
    """The tokenizer, and the model's id for each of its own."""
    frame = json.loads((folder / FRAME).read_bytes())
    pieces, scores = (np.load(folder / name, mmap_mode="r") for name in (PIECES, SCORES))
    sizes = range(1, 1 + pieces.itemsize // np.dtype("U1").itemsize)
    words = set(_words(Tokenizer.from_str(json.dumps(frame["tokenizer"])).encode_batch(list(texts))))
    parts = {word[at : at + size] for word in words for size in sizes for at in range(len(word) - size + 1)}
    wanted = np.array([*parts], pieces.dtype)
    places = np.searchsorted(pieces, wanted).clip(max=len(pieces) - 1)
    places = np.unique(places[pieces[places] == wanted])
    frame["tokenizer"]["model"]["vocab"] += zip(pieces[places].tolist(), scores["score"][places].tolist(), strict=True)
    return Tokenizer.from_str(json.dumps(frame["tokenizer"])), frame["ids"] + scores["id"][places].tolist()


def _words(encodings: list[Encoding]) -> Iterator[str]:
    """Normalised, as the unigram model is given them. The frame spells out what it does not know."""
    for encoding in encodings:
        for _, tokens in groupby(zip(encoding.word_ids, encoding.tokens, strict=True), itemgetter(0)):
            yield "".join(token for _, token in tokens)
