"""retold move."""

from typing import Annotated

import typer

from retold.cli.serving import DataDir


def move(
    database_url: Annotated[str, typer.Argument(help="An empty database, such as postgresql://retold@host/retold.")],
    data_dir: DataDir = None,
) -> None:
    """Move the archive of a data folder to PostgreSQL. The service must be stopped."""
    from retold.archive import backup
    from retold.archive.postgres import Postgres
    from retold.service.configuration import configure

    folder = configure(data_dir=data_dir).data_dir
    with Postgres(database_url) as target:
        documents = backup.move(folder, target)
    typer.echo(f"Moved {documents:,} documents, with all reports and keys. Start Retold with RETOLD_DATABASE_URL set.")
    typer.echo(f"Then delete {folder}: it still holds every text, and erasures no longer reach it.")
