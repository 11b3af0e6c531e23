"""Times sentence-transformers' own ONNX int8 back end. It needs an older transformers, so it has its own environment.

The encoder's benchmark runs it with a model, a folder for its export, a quantisation and a JSON file of sentences.
"""

import json
import sys
import time
from pathlib import Path

from sentence_transformers import SentenceTransformer, export_dynamic_quantized_onnx_model


def main(model, folder, quantisation, sentences, rounds):
    file = f"onnx/model_{quantisation}.onnx"
    if not Path(folder, file).exists():
        whole = SentenceTransformer(model, backend="onnx", device="cpu", model_kwargs={"export": True})
        whole.save(folder)
        export_dynamic_quantized_onnx_model(whole, quantisation, folder, file_suffix=quantisation)
    reference = SentenceTransformer(folder, backend="onnx", device="cpu", model_kwargs={"file_name": file})
    texts, seconds = json.loads(Path(sentences).read_text()), []
    for _ in range(int(rounds)):
        began = time.perf_counter()
        reference.encode(texts)
        seconds.append(time.perf_counter() - began)
    print(min(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
