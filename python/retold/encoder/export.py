"""Exports a sentence-transformers model and checks the result. Only the export needs torch."""

import logging
import warnings
from pathlib import Path

import numpy as np
import transformers
from sentence_transformers import SentenceTransformer

from retold.encoder.excerpts import prepare_excerpts
from retold.encoder.exported import MANIFEST, TOKENIZER, Manifest, Precision
from retold.encoder.graph import write_graphs
from retold.encoder.runtime import Encoder
from retold.errors import ModelError

# int8 costs a sound model under 0.01 of cosine; a wrong pooling, tokenizer or fusion costs far more.
LEAST_MEAN_COSINE = 0.98
LEAST_COSINE = 0.95

# Model-written. They differ in length and script from each other and from the text that the graph was traced with.
PROBES = (
    "Rivers flood.",
    "The committee met twice in March, but it could not agree on a budget for the new library.",
    "Although the results were encouraging, the authors warn that a sample of 48 pupils from two schools (aged 11 to "
    "13) is too small to settle whether homework, set daily and marked by the teacher, improves anyone's grades.",
    "Der Zug nach Hamburg fährt wegen Bauarbeiten heute zwanzig Minuten später ab.",
    "Los estudiantes entregaron sus trabajos antes de las vacaciones de verano.",
    "Knjižnica je otvorena svakog radnog dana od osam do dvadeset sati.",
    "Учёные обнаружили в озере новый вид рыбы.",
    "这座桥是一百多年前用石头建成的。",
)


def export(model: str, precision: Precision, folder: Path) -> None:
    """Fills an empty folder, or raises ModelError."""
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    reference = _load(model)
    expected = reference.encode(list(PROBES), show_progress_bar=False)
    prompt = reference.prompts.get(reference.default_prompt_name or "") or ""
    prompt_length = len(reference.tokenizer(prompt)["input_ids"]) - 1 if prompt else 0
    try:
        logging.disable(logging.WARNING)  # the tracer and the quantiser advise developers; the check below decides
        with warnings.catch_warnings(action="ignore"):
            write_graphs(reference, prompt_length, precision, folder)
    except OSError:
        raise
    except Exception as error:  # an architecture can defeat the tracer in any way
        raise ModelError("model_unsupported", f"The model {model} cannot be exported to ONNX: {error}") from error
    finally:
        logging.disable(logging.NOTSET)
    reference.tokenizer.backend_tokenizer.save(str(folder / TOKENIZER), pretty=False)
    prepare_excerpts(reference.tokenizer.backend_tokenizer, folder)
    manifest = Manifest(
        model=model,
        precision=precision,
        dimensions=expected.shape[1],
        window=reference.max_seq_length or 512,
        prompt=prompt,
        pad_id=reference.tokenizer.pad_token_id or 0,
        cosine=0,
    )
    (folder / MANIFEST).write_text(manifest.model_dump_json())
    manifest.cosine = verify(Encoder(folder, "cuda" if precision == "fp16" else "cpu"), expected)
    (folder / MANIFEST).write_text(manifest.model_dump_json())


def verify(encoder: Encoder, expected: np.ndarray) -> float:
    """The mean cosine between the export's vectors for the probes and the reference's, if it is good enough."""
    found = encoder.sentences(PROBES, truncate=True)
    cosines = (found * expected).sum(axis=1) / np.linalg.norm(found, axis=1) / np.linalg.norm(expected, axis=1)
    if not (cosines.mean() >= LEAST_MEAN_COSINE and cosines.min() >= LEAST_COSINE):
        raise ModelError(
            "model_inexact",
            f"The export of {encoder.manifest.model} was refused: its vectors stray from the model's own "
            f"(mean cosine {cosines.mean():.3f}, least {cosines.min():.3f}). Choose another model.",
        )
    return float(cosines.mean())


def _load(model: str) -> SentenceTransformer:
    try:
        reference = SentenceTransformer(
            model, device="cpu", model_kwargs={"attn_implementation": "eager", "dtype": "float32"}
        )
    except Exception as error:  # the hub, the network and a damaged folder each fail in their own way
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(
            "model_missing",
            f"The model {model} was not found or cannot be loaded. Give a sentence-transformers model's name on "
            f"huggingface.co, or its folder. The cause: {cause}",
        ) from error
    if not hasattr(reference[0], "auto_model"):
        raise ModelError("model_unsupported", f"The model {model} has no transformer, which Retold needs.")
    return reference
