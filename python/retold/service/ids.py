"""The ids that a caller of the service may choose."""

import re

# Safe in an address and in a log, and no room for a name with spaces, an e-mail address or a path.
ID_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9._:-]{0,127}$"
ID_RULE = "An id has 1 to 128 letters, digits, dots, colons, hyphens or underscores, and starts with a letter or digit."


def is_id(text: str) -> bool:
    return re.fullmatch(ID_PATTERN, text) is not None
