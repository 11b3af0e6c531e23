"""retold calibrate."""

import json
import math
from collections.abc import Sequence
from contextlib import closing
from functools import cache as remembered
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from retold.cli.check import Cache, Ensemble
from retold.cli.options import Device, Model, with_settings
from retold.encoder.choice import DEFAULT_MODEL
from retold.settings import Settings

if TYPE_CHECKING:
    from retold.checking.batch import Progress
    from retold.evaluation.calibration import Advice
    from retold.report.report import Report

# A higher rate is far more likely a percentage without its sign than a wish.
MOST_FALSE_FLAGS = 0.25
# The plugins' forms take these as percentages.
_LEVELS = ("review_from", "high_from")


def _rate(text: str) -> float:
    number = text.strip().replace(",", ".")
    try:
        rate = float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)
    except ValueError:
        rate = math.nan
    if not 1e-9 <= rate <= MOST_FALSE_FLAGS:
        raise typer.BadParameter(f"give a rate above 0 and up to {MOST_FALSE_FLAGS:.0%}, such as 2% or 0.02")
    return rate


@with_settings
def calibrate(
    settings: Settings,
    path: Annotated[Path, typer.Argument(exists=True, help="Labelled pairs, or a folder or zip of honest work.")],
    false_flags: Annotated[
        float | None,
        typer.Option(parser=_rate, metavar="RATE", help="The share of honest work that may be flagged, such as 2%."),
    ] = None,
    against: Annotated[list[Path] | None, typer.Option(help="Sources that honest work is compared with.")] = None,
    template: Annotated[list[Path] | None, typer.Option(help="Text that everyone was given.")] = None,
    by_folder: Annotated[bool, typer.Option("--by-folder", help="Each subfolder is one work.")] = False,
    format: Annotated[Literal["table", "json"], typer.Option(help="json is as the API takes it.")] = "table",
    model: Model = DEFAULT_MODEL,
    device: Device = "auto",
    ensemble: Ensemble = None,
    cache: Cache = True,
) -> None:
    """Choose settings from labelled pairs, or from honest work and the false flags that you accept."""
    from retold.cli.progress import show_progress

    options: dict[str, Any] = {"model": model, "device": device, "ensemble": ensemble, "cache": cache}
    with show_progress() as progress:
        if path.is_dir() or path.suffix.lower() == ".zip":
            if false_flags is None:
                raise typer.BadParameter("honest work needs a rate, such as 2%", param_hint="--false-flags")
            options |= {"against": against or [], "templates": template or [], "by_folder": by_folder}
            advice = _from_honest(path, settings, false_flags, progress, options)
        elif against or template or by_folder:
            raise typer.BadParameter("--against, --template and --by-folder are for a folder of honest work")
        else:
            advice = _from_pairs(path, settings, false_flags, progress, options)
    if format == "json":
        typer.echo(json.dumps(advice.settings))
    else:
        for name, value in advice.settings.items():
            typer.echo(f"{name} = {_as_in_a_form(name, value)}")
    typer.echo("\n".join(advice.evidence), err=True)


def _as_in_a_form(name: str, value: Any) -> str:
    return f"{value * 100:g}%" if name in _LEVELS else "yes" if value is True else str(value)


def _from_honest(path: Path, start: Settings, rate: float, progress: "Progress", options: dict[str, Any]) -> "Advice":
    from retold.checking import batch
    from retold.evaluation.calibration import from_honest

    return from_honest(
        remembered(lambda each: batch.check(path, settings=each, progress=progress, **options)), start, rate
    )


def _from_pairs(
    path: Path, start: Settings, rate: float | None, progress: "Progress", options: dict[str, Any]
) -> "Advice":
    from retold.checking import batch
    from retold.checking import cache as caching
    from retold.checking.checker import Checker
    from retold.evaluation import calibration, measures
    from retold.evaluation.corpus import are_documents, labels_of, require_both_labels
    from retold.evaluation.reading import read_pairs
    from retold.evaluation.vectors import embed, prepared

    pairs = [pair for pair in read_pairs(path, scan_languages=start.scan_languages) if not pair.test]
    labels = labels_of(pairs)
    require_both_labels(labels, calibration.FEWEST_OF_A_LABEL, "Calibration")
    documents = are_documents(pairs)
    if not documents or start.method == "dlpdm":
        texts = prepared(pairs)
        with closing(caching.Cache(options["cache"])) as kept:
            firsts, seconds, _ = embed(texts, Checker(options["model"], options["device"]), kept, progress)
        if not documents:
            return calibration.from_sentences(measures.composite(firsts, seconds, texts), labels, rate)
        start = calibration.with_document_threshold(start, measures.cosine(firsts, seconds), labels)

    def check(settings: Settings) -> Sequence["Report"]:
        advance = progress("Comparing", len(pairs))
        reports = []
        for pair in pairs:
            reports.append(batch.compare(pair.first, pair.second, settings, **options))
            advance(1)
        return reports

    return calibration.from_documents(check, labels, start, rate)
