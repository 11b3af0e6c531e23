"""Exports small real transformers, built here with random weights, and compares them with sentence-transformers."""

import numpy as np
import pytest
import torch
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Dense, Normalize, Pooling, Transformer
from transformers import AutoConfig, AutoModel, AutoTokenizer

from retold.encoder import runtime
from retold.encoder.export import PROBES, export, verify
from retold.encoder.exported import identity, list_exports
from retold.encoder.loading import ensure_exported
from retold.encoder.runtime import Encoder
from retold.encoder.vectors import unit
from retold.errors import ModelError

TEXTS = ["Bees dance to tell each other where the flowers are.", "Salt was taxed.", "Snow is pressed into ice by snow."]


def small_model(folder, architecture="bert", pooling="mean", dense=False, **options):
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained("sentence-transformers/all-MiniLM-L6-v2")
    sizes = {"hidden_size": 64, "num_hidden_layers": 3, "num_attention_heads": 4, "intermediate_size": 128}
    config = AutoConfig.for_model(architecture, vocab_size=len(tokenizer), initializer_range=0.1, **sizes)
    AutoModel.from_config(config).save_pretrained(folder / "base")
    tokenizer.save_pretrained(folder / "base")
    modules = [Transformer(str(folder / "base"), max_seq_length=32), Pooling(64, pooling)]
    reference = SentenceTransformer(modules=modules + ([Dense(64, 16), Normalize()] if dense else []), **options)
    reference.save(str(folder / "model"), create_model_card=False)
    return reference, str(folder / "model")


def exported(folder, **options):
    reference, model = small_model(folder, **options)
    (folder / "export").mkdir()
    export(model, "int8-narrow", folder / "export")
    return reference, Encoder(folder / "export", "cpu")


def cosines(ours, theirs):
    return (unit(ours) * unit(theirs)).sum(axis=-1)


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    return exported(tmp_path_factory.mktemp("model"))


@pytest.mark.parametrize(
    "options",
    [
        {"pooling": "cls", "dense": True},
        {"architecture": "mpnet", "pooling": "max"},
        {"prompts": {"query": "query: "}, "default_prompt_name": "query"},
    ],
)
def test_a_model_keeps_its_own_pooling_and_prompt(tmp_path, options):
    reference, encoder = exported(tmp_path, **options)
    assert cosines(encoder.sentences(TEXTS), reference.encode(TEXTS)).min() > 0.995
    assert encoder.tokens(["Salt was taxed."])[0].spans.tolist() == [[0, 4], [5, 8], [9, 12], [12, 14], [14, 15]]


def test_an_export_that_strays_from_its_model_is_refused(pair):
    reference, encoder = pair
    assert verify(encoder, reference.encode(list(PROBES))) > 0.995
    with pytest.raises(ModelError, match="stray"):
        verify(encoder, reference.encode(list(PROBES))[::-1])


def test_a_sentence_longer_than_the_window_loses_nothing(pair):
    _, encoder = pair
    opening = "the river runs " * 20
    texts = [opening + "to the sea " * 10, opening + "past a mill " * 10]
    assert cosines(*encoder.sentences(texts, truncate=True)) == pytest.approx(1)
    assert cosines(*encoder.sentences(texts)) < 0.999
    assert [texts[0][start:end] for start, end in encoder.tokens(texts)[0].spans] == texts[0].split()


def test_a_vector_does_not_depend_on_the_sentences_around_it(pair):
    _, encoder = pair
    assert np.array_equal(encoder.sentences(TEXTS)[1], encoder.sentences(TEXTS[1:2])[0])


def test_padded_batches_as_on_a_gpu_give_the_same_vectors(pair, monkeypatch):
    _, encoder = pair
    alone, tokens = encoder.sentences(TEXTS), encoder.tokens(TEXTS)
    monkeypatch.setitem(runtime.BATCH_TOKENS, "cpu", 1000)
    assert cosines(encoder.sentences(TEXTS), alone).min() > 0.995
    assert [each.rows.shape for each in encoder.tokens(TEXTS)] == [each.rows.shape for each in tokens]


def test_a_folder_is_exported_once_and_again_when_it_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("RETOLD_MODEL_DIR", str(tmp_path / "exports"))
    _, model = small_model(tmp_path)
    folder = ensure_exported(model, "cpu")
    written = (folder / "lower.onnx").stat().st_mtime_ns
    assert (ensure_exported(model, "cpu") / "lower.onnx").stat().st_mtime_ns == written
    assert list_exports() == [folder]
    before = identity(model)
    (tmp_path / "model" / "modules.json").write_text("[]")
    assert identity(model) != before


def test_cuda_that_cannot_start_is_an_error_and_no_fallback(pair, checker):
    if checker.device == "cuda":
        pytest.skip("CUDA starts here")
    with pytest.raises(ModelError, match="--device cpu"):
        Encoder(pair[1]._folder, "cuda")
