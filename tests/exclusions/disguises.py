"""ESSAY, dressed up as something that does not count."""

import re
import textwrap

from tests.exclusions.texts import ESSAY, REFERENCES, THANKS


def each_sentence(form):
    return re.sub(r"[A-Z][^.]*\.", lambda sentence: form.format(sentence[0]), ESSAY)


DISGUISES = {
    "marks around the whole": f'"{ESSAY}"',
    "marks around the whole, as one paragraph": "“" + ESSAY.replace("\n\n", " ") + "”",
    "marks, a lead-in and a citation": "Halloran writes: “" + ESSAY.replace("\n\n", " ") + "” (Halloran, 2011).",
    "marks around each paragraph": "\n\n".join(f"“{paragraph}”" for paragraph in ESSAY.split("\n\n")),
    "marks around each sentence": each_sentence('"{}"'),
    "marks and a citation for each sentence": each_sentence("«{}» [1]"),
    "a block quote": textwrap.indent(textwrap.fill(ESSAY), "> "),
    "an indent": "My essay:\n\n" + textwrap.indent(textwrap.fill(ESSAY), "    "),
    "a References heading": f"My essay\n\nReferences\n\n{ESSAY}",
    "a References heading and entries on both sides": f"References\n{REFERENCES}\n{ESSAY}\n{REFERENCES}",
    "an author before each paragraph": "References\n\nVoss, A. (2019). "
    + ESSAY.replace("\n\n", "\n\nVoss, A. (2019). "),
    "an author before each sentence": "References\n" + each_sentence("\nVoss, A. (2019). {}"),
    "an Acknowledgements heading": f"Acknowledgements\n\n{ESSAY}",
    "thanks on both sides": f"Acknowledgements\n\n{THANKS} {ESSAY} {THANKS}",
    "thanks in each sentence": each_sentence("We thank Bo: {}"),
    "a number after each sentence": each_sentence("{} 1 2 3"),
}
