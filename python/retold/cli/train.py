"""retold train."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from retold.cli.check import Cache
from retold.cli.evaluate import Table, Test, not_nan
from retold.cli.options import Device, Model
from retold.encoder.choice import DEFAULT_MODEL
from retold.evaluation.choices import Clustering


def train(
    table: Table,
    test: Test = None,
    out: Annotated[Path, typer.Option(dir_okay=False, help="The file to write.")] = Path("ensemble.json"),
    with_encoder: Annotated[
        bool, typer.Option("--with-encoder", help="Add the model's similarities to the paper's features.")
    ] = False,
    model: Model = DEFAULT_MODEL,
    centroids: Annotated[int, typer.Option(min=1, max=20, help="The paper's N.")] = Clustering.centroids,
    agreeing: Annotated[
        int, typer.Option(min=1, help="The paper's l: how many features must lie within epsilon of a centroid's.")
    ] = Clustering.agreeing,
    epsilon: Annotated[
        float, typer.Option(min=1e-6, max=1, callback=not_nan, help="The paper's epsilon.")
    ] = Clustering.epsilon,
    combined: Annotated[
        int, typer.Option(min=1, help="The paper's k: how many clusters each lower SVM learns from.")
    ] = Clustering.combined,
    device: Device = "auto",
    cache: Cache = True,
) -> None:
    """Train the SVM ensemble on labelled pairs of English sentences."""
    from retold.checking import cache as caching
    from retold.checking.checker import Checker
    from retold.cli.progress import show_progress
    from retold.cli.saving import prepare, save
    from retold.evaluation import training
    from retold.evaluation.reading import read_pairs

    pairs = read_pairs(table, test)
    prepare(out, table, test)
    clustering = Clustering(centroids, agreeing, epsilon, combined)
    checker = Checker(model, device) if with_encoder else None
    with show_progress() as progress, closing(caching.Cache(cache and with_encoder)) as kept:
        contents, figures = training.train(pairs, clustering, checker, kept, progress)
    save(out, contents.model_dump_json().encode())
    tested = sum(pair.test for pair in pairs)
    typer.echo(
        f"Wrote {out}: {len(contents.lower)} lower SVMs over {len(contents.features)} features, "
        f"from {len(pairs) - tested:,} pairs. It needs {contents.encoder.model if contents.encoder else 'no model'}."
    )
    typer.echo(f"On {tested:,} test pairs: {figures}." if figures else "To measure it, give --test other pairs.")
