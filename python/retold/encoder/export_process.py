"""The program that exports one model: python -m retold.encoder.export_process MODEL PRECISION FOLDER."""

import json
import sys
from pathlib import Path
from typing import cast

from retold.encoder.exported import Precision
from retold.encoder.loading import REFUSED
from retold.errors import ModelError


def main(model: str, precision: str, folder: str) -> int:
    try:
        from retold.encoder.export import export

        export(model, cast(Precision, precision), Path(folder))
    except ModelError as error:
        refusal = error.code, error.message
    except ModuleNotFoundError as error:
        advice = "Run `retold model export` on a full install, and copy its folder to RETOLD_MODEL_DIR."
        refusal = "model_missing", f"The model {model} is not exported, and this install lacks {error.name}. {advice}"
    except OSError as error:
        refusal = "model_unwritable", f"The export of {model} could not be written: {error}"
    else:
        return 0
    print(json.dumps(refusal))
    return REFUSED


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
