"""What a teacher is told about an odd file."""

from retold.documents.document import Notice

# Below this a score says little: higher warns of honest short answers, lower misses files that are mostly pictures.
LITTLE_WORDS = 50

HIDDEN_TEXT = Notice(
    code="hidden_text", message="The file holds hidden, white or tiny text. It was left out of the check."
)
LOOK_ALIKES = Notice(
    code="look_alikes",
    message="Some words hold look-alike letters from another alphabet, or invisible characters. "
    "They were compared as ordinary words.",
)
OCR = Notice(code="ocr", message="Text was read from a scan or a photo, so some words may be wrong or missing.")
POOR_OCR = Notice(
    code="poor_ocr",
    message="Scanned pages were hard to read, so a low score proves little. "
    "Check that the scan_languages setting names their language, or ask for the original document.",
)
NOT_ENGLISH = Notice(
    code="not_english",
    message="The ensemble judges only English. Matches with text in another language are those of the method passages.",
)
LITTLE_TEXT = Notice(code="little_text", message="There is too little text to judge, so a low score proves little.")
