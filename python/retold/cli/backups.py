"""retold backup and retold restore."""

from pathlib import Path
from typing import Annotated

import typer

from retold.cli.serving import DataDir


def backup(file: Annotated[Path, typer.Argument(help="A new file.")], data_dir: DataDir = None) -> None:
    """Copy the service's whole archive to one file, also while it runs."""
    from retold.archive.backup import back_up
    from retold.service.configuration import configure

    back_up(configure(data_dir=data_dir).data_dir, file)
    typer.echo(f"Backed up to {file}")


def restore(
    file: Annotated[Path, typer.Argument(help="From `retold backup`.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the archive that is there.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Restore the archive from a backup. The service must be stopped."""
    from retold.archive import backup
    from retold.service.configuration import configure

    folder = configure(data_dir=data_dir).data_dir
    backup.restore(file, folder, replace=replace)
    typer.echo(f"Restored into {folder}")
