"""The HTML pages, as a teacher uses them."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from retold.report.language import choose_language
from retold.report.rendering import render_overview, render_report
from retold.report.report import RecordedDismissal
from retold.report.view import View
from tests.report import examples
from tests.report.examples import COPIED, FURTHER, GERMAN, ORIGINAL, REWORDED, copy_of, day, essay, pdf_text

RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
SAVING = {"dismiss_url": "dismiss?id=7", "dismiss_token": "a-token"}
PHONE = 320

percent = choose_language("en").percent


def html(report=None, **view):
    return render_report(report or essay(), "html", View(**view))


def recorded(dismissals):
    return [RecordedDismissal(**dismissal, by="staff", at=day(12)) for dismissal in dismissals]


def assert_accessible(page):
    results = Axe().run(page, options={"runOnly": RULES, "resultTypes": ["violations"]})
    assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def shown(page):
    """All that a dismissal changes."""
    return page.evaluate("""() => ({
      result: document.querySelector("#finding").textContent + document.querySelector("#scored").textContent,
      shares: Object.fromEntries([...document.querySelectorAll("tr[data-source]")].map((row) =>
        [row.querySelector(".show").textContent, row.querySelector(".figure").textContent])),
      tags: [...document.querySelectorAll(".tag")].map((tag) => tag.lastChild.textContent),
      marks: [...document.querySelectorAll("#text mark")].map((mark) => [mark.classList[0], mark.textContent]),
    })""")


def source_row(page, name):
    return page.locator("tr[data-source]", has_text=name)


def test_choosing_a_match_shows_its_source_beside_it_sentence_against_sentence(show):
    page = show(html())
    page.locator("#text mark", has_text=REWORDED[0]).click()
    assert page.locator("#detail td").all_inner_texts() == [REWORDED[0], ORIGINAL[0], REWORDED[1], ORIGINAL[1]]
    assert "a heat wave" in page.locator("#detail td b").all_inner_texts()
    expect(page.locator("#detail .origin")).to_contain_text("Handed in before this document, on Mar 2, 2026")
    text, panel = page.locator("#text").bounding_box(), page.locator("#panel").bounding_box()
    assert panel["x"] >= text["x"] + text["width"]
    expect(page.locator("#toggle")).to_be_in_viewport()


def test_marks_fall_on_the_right_words_after_an_emoji(show):
    page = show(html())
    expect(page.locator("#text mark.copied")).to_have_text(" ".join(COPIED))
    expect(page.locator(".tag")).to_have_text(["5 Template", "1 Copied", "2 Reworded", "4 Reworded", "3 Translated"])


def test_a_led_match_is_listed_under_its_leader_and_marked_to_its_own_end(show):
    page = show(html())
    page.get_by_role("button", name="2 Reworded", exact=True).click()
    page.locator(".others").get_by_role("button", name="cleo.odt").click()
    expect(page.locator("#detail .origin")).to_contain_text("Handed in after this document")
    assert "".join(page.locator("mark.chosen").all_text_contents()) == " ".join([*REWORDED, FURTHER])


def test_a_long_match_shows_every_sentence(show):
    sentences = [f"This is sentence number {number} of the chapter." for number in range(80)]
    document, source = (examples.entry(name, " ".join(sentences)) for name in "ab")
    found = examples.finding(document.document.text, source, "copied", zip(sentences, sentences, strict=True))
    page = show(html(examples.assemble(document, [found], [source])))
    page.locator(".tag").click()
    expect(page.locator("#detail td:last-child")).to_have_text(sentences)


def test_an_excluded_match_gives_its_reason_and_cannot_be_dismissed(show):
    page = show(html())
    page.locator("#text mark.excluded").click()
    expect(page.locator("#detail .reason")).to_have_text("Not counted: everyone was given this text.")
    expect(page.locator("#toggle")).to_be_hidden()


def test_a_cited_match_says_so(show):
    report = copy_of(COPIED[0])
    report.matches[0] = report.matches[0].model_copy(update={"cited": True})
    page = show(html(report))
    page.get_by_role("button", name="1 Copied · cited").click()
    expect(page.locator("#detail .cited")).to_be_visible()


def test_the_keyboard_alone_goes_from_the_overview_to_a_match_and_dismisses_it(show, plugin):
    def tab_to(selector):
        for _ in range(20):
            page.keyboard.press("Tab")
            if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return page.keyboard.press("Enter")
        pytest.fail(f"Tab never reached {selector}")

    plugin.pages["/ana"] = html()
    page = show(render_overview(examples.small_class(), "html", View(links={"ana.docx": "ana"})))
    with page.expect_navigation():
        tab_to("a[href=ana]")
    tab_to(".tag.translated")
    expect(page.locator("#detail")).to_contain_text(GERMAN)
    tab_to("#toggle")
    expect(page.locator("#detail .reason")).to_contain_text("staff dismissed it")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="3 Dismissed")).to_be_focused()


def test_dismissals_are_posted_whole_and_leave_the_page_as_the_next_report_will_be(show, plugin):
    page = show(html(**SAVING))
    source_row(page, "urban-forests.pdf").get_by_role("button", name="Dismiss").click()
    page.get_by_role("button", name="2 Reworded", exact=True).click()
    page.get_by_role("button", name="Dismiss this match").click()
    expect(page.locator("#toggle")).to_have_text("Restore this match")
    leader = next(match for match in essay().matches if match.source == "ben.docx")
    dismissals = [
        {"source": "urban-forests.pdf", "start": None, "end": None},
        {"source": "ben.docx", "start": leader.start, "end": leader.end},
    ]
    assert plugin.posts == [{"token": "a-token", "dismissals": dismissals[:count]} for count in (1, 2)]
    assert shown(page) == shown(show(html(essay(recorded(dismissals)))))


def test_an_earlier_dismissal_can_be_undone_and_the_others_are_kept(show, plugin):
    kept = {"source": "no-longer-a-source", "start": 3, "end": 9}
    page = show(html(essay(recorded([{"source": "ben.docx"}, kept])), dismiss_url=f"{plugin.address}/dismiss"))
    source_row(page, "ben.docx").get_by_role("button", name="Restore").click()
    expect(page.get_by_role("status")).to_contain_text("Saved.")
    assert plugin.posts == [{"token": None, "dismissals": [kept]}]
    assert shown(page) == shown(show(html()))


@pytest.mark.parametrize("status", [403, 302])
def test_a_dismissal_that_is_not_saved_says_so_and_changes_nothing(show, plugin, status):
    plugin.status = status
    page = show(html(**SAVING))
    before = shown(page)
    source_row(page, "urban-forests.pdf").get_by_role("button", name="Dismiss").click()
    expect(page.get_by_role("alert")).to_contain_text("could not be saved")
    assert shown(page) == before


def test_without_an_address_a_dismissal_changes_only_what_is_shown_and_says_so(show, plugin):
    page = show(html())
    source_row(page, "urban-forests.pdf").get_by_role("button", name="Dismiss").click()
    expect(page.locator("#score")).to_have_text(percent(essay(recorded([{"source": "urban-forests.pdf"}])).score))
    expect(page.locator("#unsaved")).to_be_visible()
    assert not plugin.posts


def test_a_report_works_in_a_plugins_frame(show, plugin):
    plugin.pages["/report"] = html(**SAVING)
    frame = show(b'<iframe src="report" width="1000" height="700"></iframe>').frame_locator("iframe")
    frame.get_by_role("button", name="1 Copied").click()
    frame.get_by_role("button", name="Dismiss this match").click()
    expect(frame.get_by_role("status")).to_contain_text("Saved.")


def test_markup_in_a_text_or_a_name_stays_text(show):
    name = '</title>"><img src=x>{score}$&'
    passage = f"</script><!--<script>document.title = 'run'</script> &amp; {{{{ 1 + 1 }}}} {COPIED[0]}"
    report = copy_of(passage, name=name, source=name + "2")
    page = show(html(report, title=name, dismiss_url="d", dismiss_token="</script>"))
    page.locator(".tag").click()
    assert page.locator("#detail td").all_inner_texts() == [passage, passage]
    assert page.locator("#text mark").text_content() == passage
    assert page.locator("h1").text_content() == name
    assert page.title().startswith(name)
    assert page.locator("img").count() == 0
    page = show(render_overview([report], "html", View(title=name, links={name: '?a="><img src=x>'})))
    assert page.locator("tbody th").text_content().strip() == name
    assert page.locator("img").count() == 0


@pytest.mark.parametrize("width", [1280, PHONE])
def test_a_report_is_accessible_before_and_after_choosing(show, width):
    page = show(html(links={"ben.docx": "ben"}), width)
    assert_accessible(page)
    page.get_by_role("button", name="2 Reworded", exact=True).click()
    assert_accessible(page)


@pytest.mark.parametrize("width", [1280, PHONE])
def test_the_overview_is_accessible(show, width):
    view = View(language="de", links={report.document: "a" for report in examples.small_class()})
    assert_accessible(show(render_overview(examples.small_class(), "html", view), width))


def test_rows_and_sheets_that_are_not_yet_laid_out_are_accessible_too(show):
    summaries = examples.large_class(80)
    assert_accessible(show(render_overview(summaries, "html", View(links={s.document: "a" for s in summaries}))))
    assert_accessible(show(html(examples.thesis(6000, 40)), PHONE))


def test_a_failure_and_an_authors_report_are_accessible(show):
    assert_accessible(show(html(examples.failed())))
    assert_accessible(show(html(audience="author")))


def test_on_a_phone_the_chosen_passage_stays_in_view_above_its_source(show):
    page = show(html(), PHONE)
    tag = page.get_by_role("button", name="3 Translated")
    tag.click()
    assert 0 <= tag.bounding_box()["y"] < page.locator("#panel").bounding_box()["y"] - 50


def test_each_paragraph_takes_its_own_direction(show):
    hebrew = "עצים ברחוב מקררים את העיר בשתי דרכים שונות כי הם מצלים על המדרכה וגם פולטים מים לאוויר החם"
    page = show(html(copy_of(hebrew, before="An English title\n\n")))
    page.locator(".tag").click()
    directions = "(parts) => parts.map((part) => getComputedStyle(part).direction)"
    assert page.locator("#text p").evaluate_all(directions) == ["ltr", "rtl"]
    assert page.locator("#detail td div").evaluate_all(directions) == ["rtl", "rtl"]


def test_a_right_to_left_language_mirrors_the_page(show, arabic):
    page = show(html(language="ar"))
    page.get_by_role("button", name="منسوخ").click()
    assert page.locator("#panel").bounding_box()["x"] < page.locator("#text").bounding_box()["x"]
    assert_accessible(page)


def test_printing_gives_the_sources_the_text_and_each_match_beside_its_source(show):
    page = show(html())
    page.locator(".tag.copied").click()
    printed = pdf_text(page.pdf())
    for wanted in ("Share", "My grandmother would settle for one.", "Ein junger Baum", "Method and settings"):
        assert wanted in printed
    assert "Dismiss" not in printed


def test_in_300_pages_the_last_match_can_be_chosen_and_the_rest_is_not_laid_out(show):
    page = show(html(examples.thesis()))
    page.get_by_text("Previous", exact=True).click()
    expect(page.locator("#position")).to_have_text("Match 1000 of 1000")
    expect(page.locator("mark.chosen").first).to_be_in_viewport()
    expect(page.locator("#detail tbody tr").first).to_be_in_viewport()
    laid_out = "(marks) => marks.filter((mark) => mark.checkVisibility({contentVisibilityAuto: true})).length"
    assert page.locator("#text mark").evaluate_all(laid_out) < 100
