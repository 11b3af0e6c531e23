"""retold backup and retold restore."""

from pathlib import Path
from typing import Annotated

import typer

from retold.cli.serving import DataDir


def backup(file: Annotated[Path, typer.Argument(help="A new file.")], data_dir: DataDir = None) -> None:
    """Copy the service's whole archive to one file, also while it runs."""
    from retold.archive.backup import back_up
    from retold.service.configuration import configure
    from retold.service.store import open_store

    with open_store(configure(data_dir=data_dir), create=False) as database:
        back_up(database, file)
    typer.echo(f"Backed up to {file}")


def restore(
    file: Annotated[Path, typer.Argument(help="From `retold backup`.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the archive that is there.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Restore the archive from a backup. The service must be stopped."""
    from retold.archive import backup
    from retold.archive.postgres import Postgres
    from retold.service.configuration import configure

    configuration = configure(data_dir=data_dir)
    if configuration.database_url:
        with Postgres(configuration.database_url) as database:
            backup.restore(file, database, replace=replace)
        typer.echo("Restored into PostgreSQL")
    else:
        backup.restore(file, configuration.data_dir, replace=replace)
        typer.echo(f"Restored into {configuration.data_dir}")
