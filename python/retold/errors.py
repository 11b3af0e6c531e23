"""Failures that a user can act on. Each carries a stable code and one sentence that names the cause."""


class RetoldError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class UnreadableError(RetoldError):
    """One file cannot be read. The others can go on."""


class ModelError(RetoldError):
    """The model cannot be found, exported or run."""


class NoEnsembleError(RetoldError):
    """The settings ask for the ensemble, and there is none."""
