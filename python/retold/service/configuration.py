"""The service's configuration, from RETOLD_* variables."""

import difflib
import os
from pathlib import Path
from typing import Any, Literal, get_args

from pydantic import Field, FilePath, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from retold.encoder.choice import DEFAULT_MODEL, DeviceChoice
from retold.errors import RetoldError
from retold.settings import Method

PREFIX = "RETOLD_"
# The encoder, the command line's cache and `retold submit` read these themselves.
_READ_ELSEWHERE = ("MODEL_DIR", "CACHE_DIR", "URL", "KEY")


class Configuration(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    data_dir: Path = Path("retold-data")
    database_url: str | None = Field(default=None, repr=False)
    """PostgreSQL, in place of the data folder."""
    redis_url: str | None = Field(default=None, repr=False)
    host: str = Field(default="127.0.0.1", min_length=1)
    port: int = Field(default=8600, ge=0, le=65535)
    web_processes: int = Field(default=2, ge=1, le=64)
    reserve_mb: int = Field(default=200, ge=0)
    """Uploads are refused below this much free space, which is kept for finishing checks and for erasing."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    model: str = DEFAULT_MODEL
    device: DeviceChoice = "auto"
    ensemble: FilePath | None = None

    @property
    def methods(self) -> list[Method]:
        return [method for method in get_args(Method) if method != "ensemble" or self.ensemble]


def configure(**options: Any) -> Configuration:
    """The options that were given win over the environment."""
    known = [PREFIX + name.upper() for name in (*Configuration.model_fields, *_READ_ELSEWHERE)]
    for name in sorted(os.environ):
        if name.upper().startswith(PREFIX) and name.upper() not in known:
            meant = difflib.get_close_matches(name.upper(), known, n=1, cutoff=0)[0]
            raise RetoldError("unknown_variable", f"{name} is not a variable of Retold. Did you mean {meant}?")
    try:
        return Configuration(**{name: value for name, value in options.items() if value is not None})
    except ValidationError as error:
        faults = (f"{PREFIX}{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
        raise RetoldError("bad_variable", "; ".join(faults) + ".") from None
