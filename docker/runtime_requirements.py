"""Prints the dependencies that Retold needs to run an exported model on a CPU."""

import re
import tomllib
from pathlib import Path

EXPORT_ONLY = {"onnx", "sentence-transformers", "torch", "transformers"}

for requirement in tomllib.loads(Path("pyproject.toml").read_text())["project"]["dependencies"]:
    if re.split(r"[^\w.-]", requirement)[0] not in EXPORT_ONLY:
        print(requirement.replace("onnxruntime-gpu", "onnxruntime"))
