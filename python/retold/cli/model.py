"""retold model."""

from pathlib import Path
from typing import Annotated

import typer

from retold.cli.options import Device
from retold.encoder.choice import DEFAULT_MODEL
from retold.encoder.exported import list_exports, model_dir, read_manifest

app = typer.Typer(help="Export models to ONNX, and list the exported ones.", no_args_is_help=True)


@app.command()
def export(
    model: Annotated[
        str, typer.Argument(envvar="RETOLD_MODEL", help="A sentence-transformers model's name or folder.")
    ] = DEFAULT_MODEL,
    device: Device = "auto",
) -> None:
    """Export a model now, and not on its first use."""
    from retold.cli.progress import show_progress
    from retold.encoder.device import choose_device
    from retold.encoder.loading import ensure_exported

    with show_progress():
        folder = ensure_exported(model, choose_device(device))
    _describe(folder)


@app.command("list")
def list_models() -> None:
    """List the exported models."""
    folders = list_exports()
    for folder in folders:
        _describe(folder)
    if not folders:
        typer.echo(f"There is no exported model in {model_dir()}.")


def _describe(folder: Path) -> None:
    manifest = read_manifest(folder)
    size = sum(file.stat().st_size for file in folder.iterdir()) / 1e6
    typer.echo(f"{manifest.model}: {manifest.precision}, {size:.0f} MB, cosine {manifest.cosine:.4f} to the original")
    typer.echo(f"  {folder}")
