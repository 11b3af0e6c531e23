"""retold keys."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from retold.cli.serving import DataDir
from retold.service.ids import ID_RULE, is_id

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

app = typer.Typer(help="Add, list and revoke the service's keys, also while it runs.", no_args_is_help=True)


@app.command()
def add(
    tenant: Annotated[str | None, typer.Argument(help="One site or journal. It is made if it is new.")] = None,
    operator: Annotated[bool, typer.Option("--operator", help="Make a key for /metrics instead.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Print a new key. It cannot be shown again."""
    from retold.archive.keys import add_key

    if operator == (tenant is not None):
        raise typer.BadParameter("Give either a tenant or --operator.")
    if tenant is not None and not is_id(tenant):
        raise typer.BadParameter(ID_RULE)
    with _session(data_dir, create=True) as session:
        key = add_key(session, tenant)
    typer.echo(key)


@app.command("list")
def show(data_dir: DataDir = None) -> None:
    """List each key's id, when it was added, and its tenant."""
    from retold.archive.keys import list_keys

    with _session(data_dir) as session:
        for key in list_keys(session):
            typer.echo(f"{key.id}  {key.added:%Y-%m-%d %H:%M} UTC  {key.tenant.id if key.tenant else '(operator)'}")


@app.command()
def revoke(key_id: Annotated[str, typer.Argument(help="From `retold keys list`.")], data_dir: DataDir = None) -> None:
    """Stop a key from working, at once. The tenant's documents stay."""
    from retold.archive.keys import revoke_key

    with _session(data_dir) as session:
        revoke_key(session, key_id)


@contextmanager
def _session(data_dir: Path | None, *, create: bool = False) -> Iterator["Session"]:
    from retold.service.configuration import configure
    from retold.service.store import open_store

    configuration = configure(data_dir=data_dir)
    if create and not configuration.database_url and not (folder := configuration.data_dir).exists():
        typer.echo(f"Starting a new archive in {folder.resolve()}. For another, give --data-dir.", err=True)
    with open_store(configuration, create=create) as database, database.write(ring=False) as session:
        yield session
