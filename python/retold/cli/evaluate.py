"""retold evaluate."""

import math
import os
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer

from retold.cli.check import Cache
from retold.cli.options import Device
from retold.encoder.choice import DEFAULT_MODEL
from retold.evaluation.choices import Measure, Pairing

CSV, PAGE = "ranking.csv", "ranking.html"

Table = Annotated[Path, typer.Argument(dir_okay=False, help="Labelled pairs: a CSV or TSV of texts or of files.")]
Test = Annotated[Path | None, typer.Option(dir_okay=False, help="More labelled pairs, which are only tested on.")]


def not_nan(value: float | None) -> float | None:
    """A range lets nan through."""
    if value is not None and math.isnan(value):
        raise typer.BadParameter("it must be a number")
    return value


def evaluate(
    table: Table,
    test: Test = None,
    model: Annotated[
        list[str] | None, typer.Option(help="A sentence-transformers model's name or folder. It can be repeated.")
    ] = None,
    measure: Annotated[list[Measure] | None, typer.Option(help="Only this measure. It can be repeated.")] = None,
    threshold: Annotated[
        float | None, typer.Option(min=0, max=1, callback=not_nan, help="Test this one, and choose none.")
    ] = None,
    lemmas: Annotated[bool, typer.Option(help="Whether to lemmatise and lower-case, as dlpdm does.")] = True,
    ensemble: Annotated[Path | None, typer.Option(help="Rank a file from `retold train` too.")] = None,
    pairing: Annotated[
        Pairing, typer.Option(help="For a list of files: each with its group's source, or every two by topic.")
    ] = "source",
    format: Annotated[Literal["table", "json", "csv"], typer.Option(help="How to print the ranking.")] = "table",
    out: Annotated[Path | None, typer.Option(help="A folder for the table and a page with the curves.")] = None,
    device: Device = "auto",
    cache: Cache = True,
) -> None:
    """Rank models and measures on labelled pairs of sentences or documents."""
    from retold.checking import cache as caching
    from retold.cli.progress import show_progress
    from retold.cli.saving import prepare, save
    from retold.ensemble.trained import Ensemble
    from retold.evaluation import tables
    from retold.evaluation.corpus import are_documents
    from retold.evaluation.page import ranking_html
    from retold.evaluation.ranking import rank
    from retold.evaluation.reading import read_pairs

    pairs = read_pairs(table, test, pairing)
    trained = Ensemble.load(ensemble) if ensemble else None
    if out:
        prepare(out / CSV, table, test)
    # A sentence fits the model's window, so reading it whole would only repeat the cosine.
    measures = measure or [each for each in Measure if each != Measure.COSINE_WHOLE or are_documents(pairs)]
    models = model or [os.environ.get("RETOLD_MODEL") or DEFAULT_MODEL]
    with show_progress() as progress, closing(caching.Cache(cache)) as kept:
        ranking = rank(
            pairs,
            measures,
            models,
            threshold=threshold,
            lemmas=lemmas,
            ensemble=trained,
            device=device,
            cache=kept,
            progress=progress,
        )
    if format == "table":
        _print(tables.HEADINGS, [tables.cells(result) for result in ranking.results])
        typer.echo(tables.summary(ranking))
    else:
        sys.stdout.buffer.write(tables.as_csv(ranking) if format == "csv" else tables.as_json(ranking))
    if out:
        save(out / CSV, tables.as_csv(ranking))
        save(out / PAGE, ranking_html(ranking, table.name))
        typer.echo(f"The page: {(out / PAGE).resolve()}", err=format != "table")


def _print(headings: Sequence[str], rows: list[list[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = [Column(each, justify="right", min_width=len(each)) for each in headings[2:]]
    table = Table(
        Column(headings[0], no_wrap=True), Column(headings[1], overflow="fold"), *columns, box=box.SIMPLE_HEAD
    )
    for row in rows:
        table.add_row(*map(Text, row))
    Console(width=None if sys.stdout.isatty() else 200).print(table)
