"""The command line. Each command imports what it needs when it runs, so that --help stays quick."""

import gc
import sys

import typer

from retold.cli import backups, calibrate, check, evaluate, keys, model, moving, serving, submit, train
from retold.errors import RetoldError

app = typer.Typer(
    help="Find passages that were copied, reworded or translated.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(check.check)
app.command()(check.compare)
app.add_typer(model.app, name="model")
app.command()(evaluate.evaluate)
app.command()(calibrate.calibrate)
app.command()(train.train)
app.command()(serving.serve)
app.command()(serving.worker)
app.add_typer(keys.app, name="keys")
app.command()(submit.submit)
app.command()(backups.backup)
app.command()(backups.restore)
app.command()(moving.move)


def main() -> None:
    # Imports and word lists make objects by the million, and nearly all of them stay.
    gc.set_threshold(100_000)
    try:
        app()
    except RetoldError as error:
        print(f"retold: {error}", file=sys.stderr)
        sys.exit(1)
    finally:
        gc.freeze()  # the last collection would go through every module, only to free what the exit frees
