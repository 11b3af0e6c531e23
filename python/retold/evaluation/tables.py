"""The ranking as rows: for the terminal, the page, CSV and JSON."""

import csv
import io
import json

from retold.evaluation.ranking import Ranking, Result

HEADINGS = ("Measure", "Model", "Threshold", "F1", "Precision", "Recall", "Accuracy", "MCC", "Seconds")


def cells(result: Result) -> list[str]:
    """Under HEADINGS, for people to read."""
    figures = (f"{figure:.3f}" for figure in _figures(result).values())
    threshold = "" if result.threshold is None else f"{result.threshold:.3f}"
    return [result.measure, result.model, threshold, *figures, f"{result.seconds:.2f}"]


def summary(ranking: Ranking) -> str:
    everything = ranking.flagging_all
    return (
        f"{ranking.split.description}. Flagging every pair scores F1 {everything.f1:.3f}, "
        f"accuracy {everything.accuracy:.3f} and MCC 0."
    )


def as_json(ranking: Ranking) -> bytes:
    whole = {"split": ranking.split.description, "results": list(map(_record, ranking.results))}
    return json.dumps(whole, indent=2).encode() + b"\n"


def as_csv(ranking: Ranking) -> bytes:
    records = list(map(_record, ranking.results))
    table = io.StringIO()
    writer = csv.DictWriter(table, list(records[0]))
    writer.writeheader()
    for record, result in zip(records, ranking.results, strict=True):
        # A spreadsheet would take a folder's name that starts like a formula for one.
        writer.writerow(record | {"model": f"./{result.model}" if result.model[:1] in [*"=+-@"] else result.model})
    return table.getvalue().encode("utf-8-sig", "replace")


def _figures(result: Result) -> dict[str, float]:
    return {name: getattr(result.figures, name) for name in ("f1", "precision", "recall", "accuracy", "mcc")}


def _record(result: Result) -> dict[str, object]:
    figures = {name: round(figure, 4) for name, figure in (_figures(result) | {"seconds": result.seconds}).items()}
    about = {"measure": result.measure, "model": result.model, "threshold": result.threshold}
    return {**about, **figures, **vars(result.figures)}
