"""retold check and retold compare."""

from pathlib import Path
from typing import Annotated, Any

import typer

from retold.cli.options import Device, Format, Model, with_settings
from retold.encoder.choice import DEFAULT_MODEL
from retold.settings import Settings

Out = Annotated[Path | None, typer.Option(help="A folder for the class overview and a report on each document.")]
Language = Annotated[str, typer.Option(help="The language of the pages, such as de.")]
Ensemble = Annotated[Path | None, typer.Option(help="For --method ensemble: a file from retold train.")]
Cache = Annotated[bool, typer.Option(help="Whether to keep texts and vectors for the next run.")]


@with_settings
def check(
    settings: Settings,
    paths: Annotated[list[Path], typer.Argument(help="The submissions: files, folders or zips.")],
    against: Annotated[list[Path] | None, typer.Option(help="Sources, which are only compared with.")] = None,
    template: Annotated[list[Path] | None, typer.Option(help="Text that everyone was given.")] = None,
    by_folder: Annotated[bool, typer.Option("--by-folder", help="Each subfolder is one work.")] = False,
    format: Format = "table",
    out: Out = None,
    language: Language = "en",
    model: Model = DEFAULT_MODEL,
    device: Device = "auto",
    ensemble: Ensemble = None,
    cache: Cache = True,
) -> None:
    """Compare submissions with each other and with sources."""
    _run(
        paths,
        against or [],
        template or [],
        settings,
        format,
        out,
        language,
        False,
        by_folder=by_folder,
        model=model,
        device=device,
        ensemble=ensemble,
        cache=cache,
    )


@with_settings
def compare(
    settings: Settings,
    document: Annotated[Path, typer.Argument(dir_okay=False, help="The file to check.")],
    source: Annotated[Path, typer.Argument(help="The file that it may have been taken from.")],
    format: Format = "table",
    out: Out = None,
    language: Language = "en",
    model: Model = DEFAULT_MODEL,
    device: Device = "auto",
    ensemble: Ensemble = None,
    cache: Cache = True,
) -> None:
    """Compare one document with one source, and show the passages side by side."""
    if document.resolve() == source.resolve():
        raise typer.BadParameter("the document and the source are the same file")
    options = {"model": model, "device": device, "ensemble": ensemble, "cache": cache}
    _run([document], [source], [], settings, format, out, language, True, **options)


def _run(
    paths: list[Path],
    against: list[Path],
    templates: list[Path],
    settings: Settings,
    format: Format,
    out: Path | None,
    language: str,
    show_matches: bool,
    **options: Any,
) -> None:
    from retold.checking import batch
    from retold.cli import output
    from retold.cli.progress import show_progress

    if out:
        if any(out.resolve().is_relative_to(path.resolve()) for path in [*paths, *against, *templates]):
            raise typer.BadParameter(
                "the next run would check its pages as essays; put it elsewhere", param_hint="--out"
            )
        output.prepare_folder(out)
    with show_progress() as progress:
        reports = batch.check(paths, against, templates, settings, progress=progress, **options)
        overview = output.write_pages(reports, out, language, progress("Writing", len(reports))) if out else None
    if show_matches and format == "table":
        for report in reports:
            output.print_matches(report)
    output.print_reports(reports, format)
    if overview:
        typer.echo(f"The report: {overview}", err=format != "table")
    if any(report.error for report in reports):
        raise typer.Exit(1)
