"""retold serve and retold worker."""

from pathlib import Path
from typing import Annotated

import typer

from retold.encoder.choice import DeviceChoice

DataDir = Annotated[
    Path | None, typer.Option(help="The service's data folder.  [default: RETOLD_DATA_DIR, or ./retold-data]")
]
_Model = Annotated[str | None, typer.Option(help="A sentence-transformers model, by name or folder.")]
_Device = Annotated[DeviceChoice | None, typer.Option(help="Where the model runs.")]


def serve(
    data_dir: DataDir = None,
    host: Annotated[str | None, typer.Option(help="The address to listen on.  [default: 127.0.0.1]")] = None,
    port: Annotated[int | None, typer.Option(help="0 takes any free port.  [default: 8600]")] = None,
    worker: Annotated[bool, typer.Option(help="Whether to run a worker too.")] = True,
    model: _Model = None,
    device: _Device = None,
) -> None:
    """Run the service: the API and a worker."""
    from retold.archive.keys import add_first_key
    from retold.service.configuration import configure
    from retold.service.listening import address_of, listen
    from retold.service.logs import start_logging
    from retold.service.roles import WORKER_ROLES
    from retold.service.store import open_store
    from retold.service.supervisor import Supervisor

    configuration = configure(data_dir=data_dir, host=host, port=port, model=model, device=device)
    start_logging("supervisor", configuration.log_level)
    with listen(configuration.host, configuration.port) as listener, open_store(configuration) as database:
        database.bell.require()
        with database.write() as session:
            key = add_first_key(session)
        address = address_of(listener)
        if key:
            typer.echo(f"The key of the tenant 'default', shown only this once: {key}")
        typer.echo(f"Retold listens on {address} and describes its API at {address}/docs")
        Supervisor(configuration, database, listener).run(["web", *(WORKER_ROLES if worker else ())])


def worker(data_dir: DataDir = None, model: _Model = None, device: _Device = None) -> None:
    """Run only a worker, beside `retold serve --no-worker`."""
    from retold.service.configuration import configure
    from retold.service.logs import start_logging
    from retold.service.roles import WORKER_ROLES
    from retold.service.store import open_store
    from retold.service.supervisor import Supervisor

    configuration = configure(data_dir=data_dir, model=model, device=device)
    start_logging("supervisor", configuration.log_level)
    with open_store(configuration) as database:
        database.bell.require()
        Supervisor(configuration, database).run(WORKER_ROLES)
