"""What each format says, and to whom."""

import csv
import io
import re

import pytest
from pydantic import ValidationError

from retold.errors import RetoldError
from retold.report import typesetting
from retold.report.audience import for_author
from retold.report.rendering import render_overview, render_report
from retold.report.report import RecordedDismissal, Report
from retold.report.summary import Summary
from retold.report.view import View
from retold.settings import Settings
from tests.report import examples
from tests.report.examples import COPIED, GERMAN, copy_of, day, essay, pdf_text

FORMATS = ("html", "csv", "pdf")
DISMISSAL = RecordedDismissal(source="stadtbaeume.html", by="user-41", at=day(12))


def text(rendered, format):
    return pdf_text(rendered) if format == "pdf" else rendered.decode("utf-8-sig")


def said(report, format, **view):
    """What a reader sees."""
    content = text(render_report(report, format, View(**view)), format)
    return (
        re.sub(r"<style>.*?</style>|<script.*?</script>|<[^>]*>", "", content, flags=re.S)
        if format == "html"
        else content
    )


def rows(table, delimiter=","):
    return list(csv.DictReader(io.StringIO(table.decode("utf-8-sig"), newline=""), delimiter=delimiter))


@pytest.mark.parametrize("format", FORMATS)
def test_an_author_gets_nothing_of_anyone_else(format):
    report = essay([DISMISSAL])
    labels = {"ana.docx": "Ana Babic", "ben.docx": "Ben Okafor", "user-41": "Ms Novak"}
    view = View(labels=labels, links={"ben.docx": "bens-report"}, dismiss_url="to-dismiss", dismiss_token="a-token")
    content = text(render_report(report, format, view.model_copy(update={"audience": "author"})), format)
    assert "Ana Babic" in content
    assert (f"{report.score:.4f}" if format == "csv" else f"{report.score:.0%}") in content
    private = ["Okafor", "Novak", "user-41", "bens-report", "to-dismiss", "a-token", "leafier", "junger", "<script"]
    private += ["Mar 2,", "Mar 9,", "Mar 12,", "03-02", "03-09", "03-12"]
    private += [name for match in report.matches for name in (match.source, match.id)]
    assert [secret for secret in private if secret in content] == []


def test_an_authors_json_keeps_the_text_and_the_score_alone():
    report = essay([DISMISSAL])
    assert for_author(report) == report.model_copy(update={"matches": [], "sources": [], "dismissals": []})


@pytest.mark.parametrize("format", FORMATS)
def test_an_overview_is_refused_to_an_author(format):
    with pytest.raises(RetoldError, match="only staff"):
        render_overview([essay()], format, View(audience="author"))


@pytest.mark.parametrize("format", ["html", "pdf"])
@pytest.mark.parametrize(
    ("report", "reason"),
    [
        (examples.failed(), "locked with a password"),
        (examples.too_short(), "too little text"),
        (Report(document="new.txt"), "not been checked"),
    ],
)
def test_a_file_that_was_not_judged_never_looks_clean(format, report, reason):
    content = said(report, format)
    assert reason in content
    assert not re.search(r"\b0%|Low", content)


def test_a_short_text_that_was_copied_keeps_its_score():
    report = copy_of(COPIED[0]).model_copy(update={"notices": examples.too_short().notices})
    assert "100% of this document matches passages in 1 source." in said(report, "html")


@pytest.mark.parametrize("format", ["html", "pdf"])
def test_dlpdm_comes_with_its_warning_and_its_thresholds(format):
    report = essay(settings=Settings(method="dlpdm"))
    for content in (said(report, format), text(render_overview([report], format, View()), format)):
        assert "flags honest text on the same topic" in content
        assert "0.655" in content
    assert "same topic" not in said(essay(), format)


@pytest.mark.parametrize(
    "address",
    ["javascript:go()", " javascript:go()", "java\tscript:go()", "data:,x", "//a.test", "/\\a.test", "http://a;b/", ""],
)
def test_an_address_that_is_neither_relative_nor_http_is_refused(address):
    for fields in ({"links": {"a": address}}, {"dismiss_url": address}):
        with pytest.raises(ValidationError):
            View(**fields)


@pytest.mark.parametrize("address", ["a b.html", "../r?t=1:2", "/r#x", "https://a.test:8443/r?x=1", "http://a.test"])
def test_relative_and_http_addresses_are_kept(address):
    assert View(links={"a": address}).links["a"] == address


def test_a_reports_csv_has_a_row_for_each_match_with_both_passages():
    table = render_report(essay(), "csv", View(labels={"stadtbaeume.html": "Stadtbäume"}))
    assert table.startswith(b"\xef\xbb\xbf")
    assert [(row["kind"], row["excluded"]) for row in rows(table)] == [
        (m.kind, m.excluded or "") for m in essay().matches
    ]
    last = rows(table)[-1]
    assert (last["source"], last["text"], last["source_text"]) == ("Stadtbäume", examples.TRANSLATED, GERMAN)


@pytest.mark.parametrize("start", ["=cmd()", "+1", "-1", "@SUM(A1)", "\t=cmd()", "\r\n=cmd()", "＝cmd()"])
def test_a_formula_stays_text_in_a_spreadsheet(start):
    report = copy_of(f"{start} {COPIED[0]}", name=start, source=start + "2")
    (match,) = rows(render_report(report, "csv", View()))
    (document,) = rows(render_overview([report], "csv", View()))
    for cell in (match["document"], match["source"], match["source_text"], document["largest_source"]):
        assert cell.startswith("'" + start.strip())


def test_a_passage_too_long_for_excel_is_cut_and_says_so():
    (row,) = rows(render_report(copy_of(" ".join(COPIED * 200)), "csv", View()))
    assert len(row["text"]) < 32_767
    assert row["text"].endswith("…")


def test_csv_follows_the_languages_decimal_mark():
    (row,) = rows(render_overview([examples.summary("a", b=0.25)], "csv", View(language="de")), delimiter=";")
    assert row["score"] == "0,2500"


def test_the_overviews_csv_is_sorted_by_score_and_gives_a_failure_none():
    table = rows(render_overview(examples.small_class(), "csv", View()))
    assert [row["document"] for row in table[:3]] == ["cleo.odt", "ana.docx", "ben.docx"]
    assert [(row["score"], row["level"], row["error"], row["notices"]) for row in table[-2:]] == [
        ("", "", "The file is locked with a password.", ""),
        ("", "", "", "little_text"),
    ]
    assert rows(render_report(examples.failed(), "csv", View()))[0]["error"] == table[-2]["error"]


def test_summaries_give_the_same_overview_as_whole_reports():
    reports = [essay(), examples.failed()]
    summaries = (Summary.model_validate_json(report.model_dump_json()) for report in reports)
    assert render_overview(summaries, "html", View()) == render_overview(reports, "html", View())


@pytest.mark.parametrize("format", FORMATS)
def test_an_empty_class_has_an_overview(format):
    content = text(render_overview([], format, View()), format)
    assert ("document,score" if format == "csv" else "No document has a score.") in content


def test_the_pdf_holds_what_a_hearing_needs():
    content = said(
        essay([DISMISSAL]), "pdf", title="Geography", labels={"ana.docx": "Ana Babic", "user-41": "Ms Novak"}
    )
    wanted = ["Ana Babic", "ana.docx", "Geography", "Handed in Mar 5, 2026", "Page 1 of", "not a verdict"]
    wanted += ["Handed in before this document", "The gap grows year by year", "Ein junger Baum"]
    wanted += ["everyone was given this text", "The whole source Ms Novak Mar 12, 2026", "passage of match 2"]
    wanted += ["Model a-model", "Shortest match 12 words", "My grandmother would settle for one."]
    assert [phrase for phrase in wanted if phrase not in content] == []


def test_typst_markup_in_a_text_stays_text():
    markup = '#panic("run") *bold* $x$ <label> @ref ] // \\u{41} -- `raw`'
    content = said(copy_of(f"{markup} {COPIED[0]}\0\x1b", name="#panic()"), "pdf", title="= #panic()")
    assert markup in content
    assert "= #panic()" in content


def test_a_character_that_no_font_has_is_printed_by_its_number_with_a_warning():
    content = said(copy_of(f"Čačak, Αθήνα, Київ \U0010ff00 {COPIED[0]}"), "pdf")
    assert "Čačak, Αθήνα, Київ [U+10FF00]" in content
    assert "No installed font" in content
    assert "No installed font" not in said(copy_of(f"Čačak, Αθήνα, Ки\u00adїв\u200b {COPIED[0]}"), "pdf")


def test_a_word_wider_than_the_page_is_broken_and_not_cut_off():
    assert said(Report(document="a", text="q" * 900, words=1, level="low"), "pdf").count("q") >= 900


def test_the_overviews_pdf_lists_every_document_of_a_large_class():
    summaries = [*examples.large_class(120), examples.failed()]
    content = pdf_text(render_overview(summaries, "pdf", View()))
    assert [summary.document for summary in summaries if summary.document not in content] == []
    assert "locked with a password" in content


def test_the_pdf_of_300_pages_holds_the_last_match_and_the_last_words():
    report = examples.thesis()
    content = pdf_text(render_report(report, "pdf", View()))
    assert "Match 1000" in content
    assert " ".join(report.text.split()[-5:]) in content[-300:]


def test_a_failure_to_typeset_is_a_clear_error(monkeypatch, tmp_path):
    monkeypatch.setattr("retold.report.pdf.TEMPLATES", tmp_path)
    with pytest.raises(RetoldError, match="PDF could not be made"):
        render_report(essay(), "pdf", View())


def test_a_pdf_that_takes_too_long_is_refused_with_advice(monkeypatch):
    monkeypatch.setattr(typesetting, "MOST_SECONDS", 0.001)
    with pytest.raises(RetoldError, match="Print the HTML report"):
        render_report(examples.essay(), "pdf", View())
