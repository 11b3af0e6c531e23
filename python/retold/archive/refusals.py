"""Why the archive may refuse a call."""

from retold.errors import RetoldError


class MissingError(RetoldError):
    """Another tenant's things are missing in just the same words."""


class NotReadyError(RetoldError):
    """The same call will work later."""


class BusyError(RetoldError):
    """The same call will work when there is less to do."""


class DiskFullError(RetoldError):
    def __init__(self) -> None:
        super().__init__("disk_full", "The service's disk is full. Tell its administrator, and try again later.")
