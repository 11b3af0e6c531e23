"""Notices and failures by their codes, for the languages that their own English messages do not serve."""

from retold.documents import limits
from retold.report.language import Language


def notices(language: Language) -> dict[str, str]:
    _ = language.gettext
    return {
        "hidden_text": _("The file holds hidden, white or tiny text. It was left out of the check."),
        "look_alikes": _("Some words hold look-alike letters from another alphabet, or invisible characters."),
        "ocr": _("Text was read from a scan or a photo, so some words may be wrong or missing."),
        "poor_ocr": _("The scan was hard to read, so a low score proves little. Check the languages of scans."),
        "not_english": _(
            "The ensemble judges only English. Matches with text in another language are those of the method passages."
        ),
        "little_text": _("There is too little text to judge, so a low score proves little."),
    }


def failures(language: Language) -> dict[str, str]:
    _, number = language.gettext, language.number
    return {
        "empty": _("The file is empty. Ask for it again."),
        "no_text": _("No text was found in the file. Ask for a sharper picture or the original document."),
        "only_hidden_text": _("All the text in the file is hidden, white or tiny."),
        "damaged": _("The file is damaged or incomplete. Ask for it again."),
        "invalid_json": _("The file is damaged, or is not valid JSON."),
        "locked": _("The file is locked with a password or copy protection. Ask for a copy without it."),
        "unsupported": _("The file's type is not supported. Export it as PDF, Word (.docx) or plain text."),
        "nested_zip": _("The file is a zip, not a document. Unpack it and check the files inside."),
        "zip_method": _("The zip is packed with an unusual method. Unpack it and check the folder."),
        "too_large": _("The file is larger than {limit} MB.", limit=number(limits.MAX_BYTES // limits.MEGABYTE)),
        "too_long": _("The text is too long. The limit is {limit} words.", limit=number(limits.MAX_WORDS)),
        "too_many_files": _("The zip holds more than {limit} files.", limit=number(limits.MAX_ZIP_FILES)),
        "too_many_pages": _("The scan has more than {limit} pages.", limit=number(limits.MAX_SCANNED_PAGES)),
        "too_many_pixels": _("The picture is too large. Save it at a lower resolution."),
        "zip_bomb": _("The file unpacks to far too much data, as a zip bomb does. Ask for it again."),
        "inaccessible": _("The file cannot be opened. Check that it is there and that you may read it."),
        "timeout": _("Reading the file took too long. Export it again, or split it."),
        "out_of_memory": _("Reading the file needs too much memory. Export it again, or split it."),
        "crashed": _("The reader crashed on this file. Export it again, as PDF or Word (.docx)."),
        "not_checked_yet": _("It has not been checked yet."),
        "check_crashed": _("The check of this file stopped several times. Tell the administrator."),
        "report_failed": _("The report could not be built. Tell the administrator."),
        "no_ensemble": _("The method is ensemble, but no trained ensemble is installed. Choose another method."),
        "reader_missing": _("The reader for this format is not installed. Tell the administrator."),
        "ocr_missing": _("The file is a scan, and Tesseract or its data for the language is not installed."),
    }
