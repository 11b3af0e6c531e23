"""Why a file is not read: a stable code, and a sentence that holds neither its text nor its name."""

from retold.documents import limits
from retold.errors import UnreadableError

_MESSAGES = {
    "empty": "The file is empty. Ask for it to be saved and handed in again.",
    "no_text": "No text was found in the file. If it shows a page, check the scan_languages setting, "
    "or ask for a sharper picture or the original document.",
    "only_hidden_text": "All the text in the file is hidden, white or tiny. Ask for a copy that shows its text.",
    "damaged": "The file is damaged or incomplete. Ask for it to be saved and handed in again.",
    "invalid_json": "The file is damaged, or is not valid JSON at line {}. Correct it, or save it as plain text.",
    "locked": "The file is locked with a password or copy protection. Ask for a copy without it.",
    "unsupported": "The file is of an unknown or unsupported type. "
    "Export it as PDF, Word (.docx) or plain text, or a photo as JPEG.",
    "nested_zip": "The file is a zip, not a document. Unpack it and check the files inside.",
    "zip_method": "The zip is packed with an unusual method. Unpack it and check the folder.",
    "too_large": f"The file is larger than the limit of {limits.MAX_BYTES // limits.MEGABYTE} MB. "
    "Split it, or save it with smaller pictures.",
    "too_long": f"The text is longer than the limit of {limits.MAX_WORDS:,} words or "
    f"{limits.MAX_CHARACTERS:,} characters. Split it into parts.",
    "too_many_files": f"The zip holds more than the limit of {limits.MAX_ZIP_FILES:,} files. "
    "Unpack it and check the folder.",
    "too_many_pages": f"The scan has more than the limit of {limits.MAX_SCANNED_PAGES} pages. Split it into parts.",
    "too_many_pixels": f"The picture is larger than the limit of {limits.MAX_PIXELS // 10**6} megapixels. "
    "Save it at a lower resolution.",
    "zip_bomb": f"The file looks like a zip bomb: it unpacks to over {limits.MAX_ZIP_RATIO} times its size, "
    f"or past the limit of {limits.MAX_UNPACKED_BYTES // limits.MEGABYTE} MB for a document. "
    "Ask for it to be saved again.",
    "reader_missing": "The Python module {}, which reads this format, cannot be loaded. Install Retold again.",
    "inaccessible": "The file cannot be opened ({}). Check that it is there and that you may read it.",
    "timeout": "Reading the file took longer than the time limit of {:g} seconds. Export it again, or split it.",
    "out_of_memory": "Reading the file needs more memory than the limit of "
    f"{limits.EXTRACTION_MEMORY_BYTES // limits.MEGABYTE} MB. Export it again, or split it.",
    "crashed": "The reader crashed on this file, which may be damaged or need too much memory. "
    "Export it again, as PDF or Word (.docx).",
    "ocr_missing": "The file is a scan, and reading it needs a package that is not installed: {0}. "
    "On Debian or Ubuntu, run: apt install {0}",
}


def refusal(code: str, *details: object) -> UnreadableError:
    return UnreadableError(code, _MESSAGES[code].format(*details))
