"""How much Retold reads. Past a limit a file is refused, with a message that names it."""

MEGABYTE = 1024 * 1024

MAX_BYTES = 100 * MEGABYTE
MAX_WORDS = 500_000
# Far more than MAX_WORDS of prose needs. It stops a text of few, endless words.
MAX_CHARACTERS = 20 * MAX_WORDS
MAX_ZIP_FILES = 2_000
# What one document, such as a .docx, may unpack to.
MAX_UNPACKED_BYTES = 500 * MEGABYTE
# Prose packs about 4 to 1 and markup about 20 to 1. A bomb needs hundreds. It applies past MAX_BYTES.
MAX_ZIP_RATIO = 100
MAX_SCANNED_PAGES = 500
MAX_PIXELS = 210_000_000
# For a file, and again for each scanned page. Longer suits slow machines; shorter gives up sooner on a hang.
EXTRACTION_SECONDS = 120
EXTRACTION_MEMORY_BYTES = 4096 * MEGABYTE
