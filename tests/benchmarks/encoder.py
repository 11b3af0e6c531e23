"""Times the encoder beside sentence-transformers, on the same model, sentences and cores.

Run it from the repository's root: python -m tests.benchmarks.encoder [FILE...]
"""

import json
import sys
import time
from pathlib import Path

from sentence_transformers import SentenceTransformer

from retold.checking.checker import Checker
from retold.documents.intake import gather
from retold.documents.plain import plain
from retold.documents.reader import Reader
from retold.encoder.vectors import unit
from tests.benchmarks.processes import measure

ROUNDS = 3
SAMPLES = Path(__file__).parents[1] / "samples"
# `make bench` installs it.
ONNX_ENVIRONMENT = Path("build/onnx-reference")


def onnx_seconds(checker, texts):
    sentences = ONNX_ENVIRONMENT / "sentences.json"
    sentences.write_text(json.dumps(texts))
    quantisation = "avx2" if checker.encoder.manifest.precision == "int8-narrow" else "avx512_vnni"
    program = ONNX_ENVIRONMENT / "bin/python", "-P", Path(__file__).with_name("onnx_reference.py")
    cost = measure(*program, checker.name, ONNX_ENVIRONMENT / "model", quantisation, sentences, str(ROUNDS))
    return float(cost.output.split()[-1])


def main(paths):
    with Reader() as reader:
        documents = [reader.read(item.load(), item.suffix) for item in gather(paths)]
    texts = [plain(document.text[start:end]) for document in documents for start, end in document.sentences]
    checker = Checker()
    reference = SentenceTransformer(checker.name, device=checker.device)
    sides = {
        "sentence-transformers": reference.encode,
        "Retold, full depth": checker.encoder.sentences,
        "Retold, as passages uses it": checker.encoder.tokens,
    }
    seconds, results = {name: [] for name in sides}, {}
    for _ in range(ROUNDS):
        for name, encode in sides.items():
            began = time.perf_counter()
            results[name] = encode(texts)
            seconds[name].append(time.perf_counter() - began)
    if checker.device == "cpu":
        seconds["its own ONNX int8 back end"] = [onnx_seconds(checker, texts)]
    print(f"{len(texts)} sentences on {checker.device}, in {checker.encoder.manifest.precision}; best of {ROUNDS}")
    for name, taken in seconds.items():
        ratio = min(seconds["sentence-transformers"]) / min(taken)
        print(f"  {name:<28} {len(texts) / min(taken):7.1f} sentences a second {ratio:5.2f} times")
    if theirs := seconds.get("its own ONNX int8 back end"):
        ratio = theirs[0] / min(seconds["Retold, as passages uses it"])
        print(f"  as passages uses it, against that back end: {ratio:.2f} times")
    cosines = (unit(results["sentence-transformers"]) * unit(results["Retold, full depth"])).sum(axis=1)
    print(f"  cosine to the reference: mean {cosines.mean():.4f}, least {cosines.min():.4f}")


if __name__ == "__main__":
    main(sys.argv[1:] or [SAMPLES / "class", SAMPLES / "sources"])
