"""What makes text too pale or too small to be seen, in any format."""

import re

# Each of red, green and blue at least this: lower catches paler greys, and risks honest faint captions.
WHITE_FROM = 240
# Small print goes down to about 5 points.
TINY_POINTS = 2


def is_white(red: int, green: int, blue: int) -> bool:
    return min(red, green, blue) >= WHITE_FROM


def is_white_hex(colour: str) -> bool:
    digits = re.fullmatch(r"#?([0-9a-fA-F]{6})", colour)
    return digits is not None and is_white(*bytes.fromhex(digits[1]))
