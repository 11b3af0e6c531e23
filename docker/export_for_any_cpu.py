"""Adds the export that the other kind of x86 processor needs: an image may not run where it was built."""

import sys

from retold.encoder.export import export
from retold.encoder.exported import export_folder

model = sys.argv[1]
for precision in ("int8", "int8-narrow"):
    if not (folder := export_folder(model, precision)).exists():
        folder.mkdir()
        export(model, precision, folder)
