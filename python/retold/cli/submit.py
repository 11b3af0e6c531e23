"""retold submit."""

import os
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from retold.cli.options import Format
from retold.errors import RetoldError, UnreadableError

if TYPE_CHECKING:
    from rich.progress import Progress

    from retold.client import Client
    from retold.report.report import Failure

# More files than this are an import, which gives way to work that someone is waiting for.
BULK_FILES = 200


def submit(
    paths: Annotated[list[Path], typer.Argument(help="The submissions: files, folders or zips.")],
    collection: Annotated[str, typer.Option(help="Its id. It is made if it is new.")],
    against: Annotated[list[Path] | None, typer.Option(help="Sources, which are only compared with.")] = None,
    template: Annotated[list[Path] | None, typer.Option(help="Text that everyone was given.")] = None,
    by_folder: Annotated[bool, typer.Option("--by-folder", help="Each subfolder is one work.")] = False,
    table: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="A CSV of file, authors, handed_in and work.")
    ] = None,
    setting: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change a setting of the collection.")
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Erase what was sent before under the same name.")] = False,
    bulk: Annotated[
        bool | None, typer.Option(help=f"Let other work go first.  [default: above {BULK_FILES} files]")
    ] = None,
    wait: Annotated[bool, typer.Option(help="Whether to wait for the reports and print them.")] = True,
    format: Format = "table",
    url: Annotated[str, typer.Option(envvar="RETOLD_URL", help="The service's address.")] = "http://127.0.0.1:8600",
) -> None:
    """Send files to a service, with the key in RETOLD_KEY. Run it again to resume."""
    from rich.console import Console
    from rich.progress import Progress

    from retold.cli.authors_table import read_table
    from retold.cli.output import print_reports
    from retold.cli.sending import describe, pack, send, with_names
    from retold.client import Client
    from retold.report.report import Failure, Report

    # Not an option: other users of a machine can read a command line.
    if not (key := os.environ.get("RETOLD_KEY")):
        raise RetoldError("no_key", "Put the service's key in the variable RETOLD_KEY.")
    parcels = pack({"template": template or [], "submission": paths, "source": against or []}, collection, by_folder)
    if table:
        parcels = describe(parcels, read_table(table))
    bulk = len(parcels) > BULK_FILES if bulk is None else bulk
    failures: dict[str, Failure] = {}
    console = Console(stderr=True)
    with Client(url, key) as client:
        _set_up(client, collection, setting or [])
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            for parcel in progress.track(parcels, description="Sending"):
                try:
                    send(client, collection, parcel, bulk=bulk, overwrite=replace)
                except UnreadableError as error:
                    failures[parcel.id] = Failure(code=error.code, message=error.message)
            if wait:
                _wait(client, collection, progress)
        names, reports = {parcel.id: parcel.item.name for parcel in parcels}, []
        for parcel in parcels if wait else []:
            if failure := failures.get(parcel.id) or _failure(client, parcel.id):
                failures[parcel.id] = failure
            if parcel.role == "submission":
                report = Report(document=parcel.id, error=failure) if failure else client.report(parcel.id)
                reports.append(with_names(report, names))
    for parcel in parcels:
        if parcel.id in failures and not (wait and parcel.role == "submission"):
            typer.echo(f"retold: {parcel.item.name}: {failures[parcel.id].message}", err=True)
    if wait:
        print_reports(reports, format)
    else:
        typer.echo(f"The service has {len(parcels) - len(failures)} of {len(parcels)} files.", err=True)
    if failures:
        raise typer.Exit(1)


def _set_up(client: "Client", collection: str, changes: list[str]) -> None:
    """Settings that are not named stay as they are."""
    from pydantic import ValidationError

    from retold.client import ServiceError
    from retold.settings import Settings

    try:
        settings = client.collection(collection).settings
    except ServiceError as error:
        if error.code != "collection_not_found":
            raise
        settings = Settings()
    named = {name.replace("-", "_"): value or None for name, _, value in (change.partition("=") for change in changes)}
    try:
        client.put_collection(collection, Settings.model_validate(dict(settings) | named))
    except ValidationError as error:
        faults = (": ".join([*map(str, fault["loc"]), fault["msg"]]) for fault in error.errors())
        raise RetoldError("invalid", f"--set {'; '.join(faults)}.") from None


def _wait(client: "Client", collection: str, progress: "Progress") -> None:
    from retold.client import POLL_SECONDS

    task, warned = progress.add_task("Checking"), False
    while not (state := client.collection(collection)).settled:
        counts = state.documents
        # One more step for the settling at the end.
        progress.update(task, completed=counts.done + counts.failed, total=sum(dict(counts).values()) + 1)
        if not warned and (warned := not client.info().worker):
            progress.console.print("The service has no worker ready. Waiting for one.")
        time.sleep(2 * POLL_SECONDS)


def _failure(client: "Client", document: str) -> "Failure | None":
    from retold.client import ServiceError
    from retold.report.report import Failure

    try:
        return client.document(document).error
    except ServiceError as error:
        if error.code != "document_not_found":
            raise
        return Failure(code="erased", message="It has been erased. Is it older than the collection's keep_days?")
