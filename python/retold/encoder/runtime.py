"""Runs an exported model, on onnxruntime and tokenizers alone."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path

import numpy as np
import onnxruntime

from retold.cores import core_count
from retold.encoder.device import Device
from retold.encoder.exported import LOWER, UPPER, read_manifest
from retold.encoder.tokenizing import Tokenizing, Window
from retold.encoder.vectors import Matrix, Vectors
from retold.errors import ModelError

# int8 takes one scale for a whole batch. On the CPU each sentence therefore runs alone: its vector never depends on
# its neighbours, so neither does a report, and no time goes to padding.
BATCH_TOKENS: dict[Device, int] = {"cpu": 1, "cuda": 16384}


class Encoder:
    def __init__(self, folder: Path, device: Device) -> None:
        self.manifest = read_manifest(folder)
        self.device = device
        self._folder = folder
        self._tokenizing = Tokenizing(folder, self.manifest.window)
        self._lower = self._open(LOWER)

    def sentences(self, texts: Sequence[str], *, truncate: bool = False) -> Matrix:
        """A vector for each text. One longer than the model's window is the mean of its windows, unless truncated."""
        windows = [found[:1] if truncate else found for found in self._windows(texts)]
        outputs = iter(self._run([window for found in windows for window in found], self._upper))
        rows = np.empty((len(texts), self.manifest.dimensions), np.float32)
        for row, found in zip(rows, windows, strict=True):
            row[:] = np.average([next(outputs) for _ in found], axis=0, weights=[len(each.ids) for each in found])
        return rows

    def tokens(self, texts: Sequence[str]) -> list[Vectors]:
        """A vector for each token of each text, with the token's place in that text."""
        windows = self._windows(texts)
        outputs = iter(self._run([window for found in windows for window in found], None))
        results = []
        for found in windows:
            rows = np.concatenate([next(outputs)[: len(window.ids)] for window in found])
            spans = np.array([span for window in found for span in window.offsets], np.int32).reshape(-1, 2)
            spans -= len(self.manifest.prompt)
            in_text = spans[:, 1] > 0  # special tokens and the prompt's stand for nothing in it
            results.append(Vectors(spans[in_text].clip(min=0), rows[in_text].astype(np.float16)))
        return results

    @cached_property
    def width(self) -> int:
        """Of a token's vector. A model's head may give its sentences another."""
        return int(self.tokens(["."])[0].rows.shape[1])

    @cached_property
    def _upper(self) -> onnxruntime.InferenceSession:
        return self._open(UPPER)

    def _open(self, name: str) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a stream for each core beats one stream on all of them
        options.log_severity_level = 3
        provider = "CUDAExecutionProvider" if self.device == "cuda" else "CPUExecutionProvider"
        if self.device == "cuda":
            onnxruntime.preload_dlls()
        try:
            session = onnxruntime.InferenceSession(self._folder / name, options, [provider], enable_fallback=False)
        except Exception as error:  # onnxruntime's errors share no base class
            raise self._cannot_run(str(error)) from error
        if provider not in session.get_providers():
            raise self._cannot_run("onnxruntime could not start CUDA")
        return session

    def _cannot_run(self, cause: str) -> ModelError:
        advice = (
            "Install Retold's gpu extra, or choose the CPU with --device cpu or RETOLD_DEVICE=cpu."
            if self.device == "cuda"
            else f"Delete {self._folder} to have it exported again."
        )
        return ModelError("model_cannot_run", f"The model cannot run on {self.device}: {cause.strip()}. {advice}")

    def _windows(self, texts: Sequence[str]) -> list[list[Window]]:
        return self._tokenizing.windows([self.manifest.prompt + text for text in texts])

    def _run(self, windows: list[Window], upper: onnxruntime.InferenceSession | None) -> list[Matrix]:
        def run(batch: list[int]) -> Matrix:
            ids = np.full((len(batch), len(windows[batch[0]].ids)), self.manifest.pad_id, np.int64)
            mask = np.zeros_like(ids)
            for row, index in enumerate(batch):
                ids[row, : len(windows[index].ids)] = windows[index].ids
                mask[row, : len(windows[index].ids)] = 1
            output: Matrix = self._lower.run(None, {"ids": ids, "mask": mask})[0]
            if upper:
                output = upper.run(None, {"ids": ids, "mask": mask, "tokens": output})[0]
            return output

        batches = list(self._batches(windows))
        outputs: dict[int, Matrix] = {}
        with ThreadPoolExecutor(core_count() if self.device == "cpu" else 1) as streams:
            for batch, output in zip(batches, streams.map(run, batches), strict=True):
                outputs.update(zip(batch, output, strict=True))
        return [outputs[index] for index in range(len(windows))]

    def _batches(self, windows: list[Window]) -> Iterator[list[int]]:
        """Longest first, so that a batch is padded little and the streams finish together."""
        order = sorted(range(len(windows)), key=lambda index: -len(windows[index].ids))
        start = 0
        while start < len(order):
            size = max(1, BATCH_TOKENS[self.device] // len(windows[order[start]].ids))
            yield order[start : start + size]
            start += size
