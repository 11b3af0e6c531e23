"""Reads the formats that are zips inside: .docx, .odt, .pptx and .epub."""

import re
from io import BytesIO
from zipfile import ZipFile

from retold.documents import limits
from retold.documents.extraction.docx import remove_hidden_runs
from retold.documents.extraction.draft import Draft
from retold.documents.extraction.ocr import Scanner
from retold.documents.extraction.odt import read_odt
from retold.documents.extraction.tika import read_with_tika
from retold.documents.refusals import refusal
from retold.documents.zips import open_zip, refuse_bomb, unpack

# A thesis has a few parts for each figure. Each costs memory, however small.
MAX_PARTS = 20_000

_PICTURE = re.compile(r"\.(?:jpe?g|png|tiff?|webp|gif|bmp)$", re.IGNORECASE)


def read_package(data: bytes, draft: Draft, scanner: Scanner) -> None:
    with open_zip(BytesIO(data)) as archive:
        members = archive.infolist()
        if len(members) > MAX_PARTS:
            raise refusal("zip_bomb")
        refuse_bomb(members, len(data), limits.MAX_UNPACKED_BYTES)
        parts = {member.filename.replace("\\", "/"): unpack(archive, member) for member in members}
    pictures = {name: parts.pop(name) for name in list(parts) if _PICTURE.search(name)}
    if b"opendocument.text" in parts.get("mimetype", b"") or "encrypted-package" in parts:
        if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
            raise refusal("locked")
        read_odt(parts, draft)
    elif "[Content_Types].xml" in parts or "META-INF/container.xml" in parts:
        if re.search(rb"URI=.[^<>]*\.x?html?\b", parts.get("META-INF/encryption.xml", b"")):
            raise refusal("locked")
        remove_hidden_runs(parts, draft)
        read_with_tika(_packed(parts | dict.fromkeys(pictures, b"")), draft)
    else:
        is_document = "mimetype" in parts or any(re.search(r"\.iwa$|Index\.zip$|^index\.xml", name) for name in parts)
        raise refusal("unsupported" if is_document else "nested_zip")
    # People paste photos of their pages into an empty document.
    names = sorted((name for name in pictures if "thumbnail" not in name.lower()), key=lambda name: (len(name), name))
    if names and draft.has_little_text():
        from retold.documents.extraction.pictures import read_pasted_pictures

        read_pasted_pictures([pictures[name] for name in names], draft, scanner)


def _packed(parts: dict[str, bytes]) -> bytes:
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return file.getvalue()
