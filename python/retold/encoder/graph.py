"""Turns a loaded sentence-transformers model into two fused ONNX graphs.

The lower graph gives token vectors from part of the way up. The upper one goes on to the model's own pooling, so
that whoever wants only token vectors does not pay for the last layers.
"""

import tempfile
from pathlib import Path
from typing import cast

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.fusion_options import FusionOptions
from onnxruntime.transformers.optimizer import optimize_model
from sentence_transformers import SentenceTransformer
from transformers import PreTrainedModel

from retold.encoder.exported import LOWER, UPPER, Precision

# Token vectors come from this far up: the last layers serve the pooling and blur single words.
TOKEN_DEPTH = 2 / 3
OPSET = 17


class _Traceable(torch.nn.Module):
    def __init__(self, reference: SentenceTransformer, prompt_length: int) -> None:
        super().__init__()
        self.backbone = _backbone(reference)
        self.head = torch.nn.ModuleList(list(reference)[1:])
        self.extras = {"prompt_length": prompt_length} if prompt_length else {}

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        output = self.backbone(input_ids=ids, attention_mask=mask, output_hidden_states=True)
        layers = output.hidden_states
        features = {
            "input_ids": ids,
            "attention_mask": mask,
            "token_embeddings": output.last_hidden_state,
            "all_layer_embeddings": layers,
            **self.extras,
        }
        for module in self.head:
            features = module(features)
        return layers[round(TOKEN_DEPTH * (len(layers) - 1))], features["sentence_embedding"]


def write_graphs(reference: SentenceTransformer, prompt_length: int, precision: Precision, folder: Path) -> None:
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        path = str(Path(scratch, "whole.onnx"))
        _trace(reference, prompt_length, path)
        whole = _fuse(reference, path, precision)
        parts = {
            LOWER: _part(whole, ["ids", "mask"], "tokens"),
            UPPER: _part(whole, ["ids", "mask", "tokens"], "sentence"),
        }
        del whole
        for name, part in parts.items():
            if precision != "fp16":
                part = _quantise(part, precision, Path(scratch, name))
                _halve_vocabulary(part)
            # Weights in a file of their own are mapped, not read, which makes loading quick.
            onnx.save(part, folder / name, save_as_external_data=True, location=f"{name}.data")


def _backbone(reference: SentenceTransformer) -> PreTrainedModel:
    return cast(PreTrainedModel, reference[0].auto_model)


def _trace(reference: SentenceTransformer, prompt_length: int, path: str) -> None:
    sample = reference.tokenizer(["A sentence that is long enough to need no padding.", "Short."], padding=True)
    axes = {0: "batch", 1: "length"}
    with torch.no_grad():
        torch.onnx.export(
            _Traceable(reference, prompt_length).eval(),
            (torch.tensor(sample["input_ids"]), torch.tensor(sample["attention_mask"])),
            path,
            input_names=["ids", "mask"],
            output_names=["tokens", "sentence"],
            dynamic_axes={"ids": axes, "mask": axes, "tokens": axes, "sentence": {0: "batch"}},
            opset_version=OPSET,
            dynamo=False,  # the fusions know only the tracer's patterns
        )


def _fuse(reference: SentenceTransformer, path: str, precision: Precision) -> onnx.ModelProto:
    config = _backbone(reference).config
    options = FusionOptions("bert")
    options.enable_embed_layer_norm = False  # it would keep the vocabulary in full precision
    fused = optimize_model(
        path, "bert", config.num_attention_heads, config.hidden_size, optimization_options=options, opt_level=0
    )
    if precision == "fp16":
        fused.convert_float_to_float16(keep_io_types=True)
    fused.topological_sort()
    model: onnx.ModelProto = fused.model
    return model


def _part(whole: onnx.ModelProto, inputs: list[str], output: str) -> onnx.ModelProto:
    """The nodes that lead from some of a graph's inputs and outputs to one output."""
    needed, nodes = {output}, []
    for node in reversed(whole.graph.node):
        if needed.intersection(node.output).difference(inputs):
            nodes.append(node)
            needed.update(node.input)
    ends = {value.name: value for value in (*whole.graph.input, *whole.graph.output)}
    weights = [weight for weight in whole.graph.initializer if weight.name in needed]
    graph = helper.make_graph(nodes[::-1], output, [ends[name] for name in inputs], [ends[output]], weights)
    opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=whole.ir_version)


def _quantise(model: onnx.ModelProto, precision: Precision, path: Path) -> onnx.ModelProto:
    quantize_dynamic(
        model,
        path,
        op_types_to_quantize=["MatMul", "Attention"],
        per_channel=True,
        reduce_range=precision == "int8-narrow",
        weight_type=QuantType.QInt8,
        use_external_data_format=True,
        extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
    )
    return onnx.load(path)


def _halve_vocabulary(model: onnx.ModelProto) -> None:
    """Stores the table of word vectors, most of a multilingual model, in fp16. One int8 scale is too coarse for it."""
    weights = {weight.name: weight for weight in model.graph.initializer}
    for index, node in enumerate(model.graph.node):
        if node.op_type == "Gather" and node.input[1] == "ids" and node.input[0] in weights:
            table, result = weights[node.input[0]], node.output[0]
            table.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(table).astype(np.float16), table.name))
            node.output[0] = f"{result}.fp16"
            cast = helper.make_node("Cast", node.output, [result], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(index + 1, cast)
            del model.graph.value_info[:]
            return
