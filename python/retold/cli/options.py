"""The options that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, Literal

import typer
from pydantic import ValidationError

from retold.encoder.choice import DeviceChoice
from retold.settings import Settings

Format = Annotated[Literal["table", "json", "csv"], typer.Option(help="How to print the reports.")]
Model = Annotated[str, typer.Option(envvar="RETOLD_MODEL", help="A sentence-transformers model's name or folder.")]
Device = Annotated[DeviceChoice, typer.Option(envvar="RETOLD_DEVICE", help="auto takes CUDA where there is a GPU.")]

# These are about the service's archive, which a check of files does not have.
_SERVICE_ONLY = {"compare_with", "join_archive", "keep_days", "count_self_reuse"}


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command an option for each setting, in place of its parameter `settings`."""
    fields = {name: field for name, field in Settings.model_fields.items() if name not in _SERVICE_ONLY}

    @wraps(command)
    def run(**options: Any) -> None:
        try:
            settings = Settings(**{name: options.pop(name) for name in fields})
        except ValidationError as error:
            fault = error.errors()[0]
            hint = "".join(f"--{str(name).replace('_', '-')}" for name in fault["loc"])
            raise typer.BadParameter(fault["msg"].removeprefix("Value error, "), param_hint=hint or None) from None
        if options.get("ensemble") and settings.method != "ensemble":
            raise typer.BadParameter("it is used only with --method ensemble", param_hint="--ensemble")
        command(settings=settings, **options)

    parameters = [each for each in inspect.signature(command).parameters.values() if each.name != "settings"]
    for name, field in fields.items():
        option = Annotated[field.annotation, typer.Option(help=field.description)]  # type: ignore[name-defined]
        parameters.append(
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=field.default, annotation=option)
        )
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run
