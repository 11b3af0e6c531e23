import re
import shutil

import pypdfium2
from playwright.sync_api import expect

from tests.ojs import papers
from tests.ojs.journal import ACCEPT, SEND_FOR_REVIEW, Paper
from tests.ojs.site import ARCHIVE
from tests.service.essays import BEES, CANALS


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def workflow(paper):
    return f"dashboard/editorial?workflowSubmissionId={paper.id}"


def test_the_archive_is_uploaded_and_switched_on_in_the_list_of_plugins(site, journals, visit):
    shutil.rmtree(site.folder / "plugins/generic/retold", ignore_errors=True)
    site.do("uninstall")
    site.do("enable", journals[0].id, False)
    page = visit(journals[0].admin, "management/settings/website#plugins")
    page.get_by_role("link", name="Upload A New Plugin").click()
    with page.expect_response(re.compile("upload-plugin-file")):
        page.locator("#uploadPluginForm input[type=file]").set_input_files(ARCHIVE)
    expect(page.locator("#uploadPluginForm [name=temporaryFileId]")).not_to_have_value("")
    button(page.locator("#uploadPluginForm"), "Save").click()
    row = page.locator("tr.gridRow", has_text="copied, reworded or translated")
    with page.expect_response(re.compile("/enable")):
        row.get_by_role("checkbox").click()
    page.reload()
    row.locator("a.show_extras").click()
    page.locator("tr[id*=retoldplugin] a[id*=settings-button]").click()
    expect(page.get_by_text("Retold is not connected yet")).to_be_visible()


def test_an_editor_reads_inline_how_a_manuscript_rewords_a_back_issue(unconnected, site, visit, picture):
    journal = unconnected
    site.do("enable", journal.id, False)
    article = journal.earlier.submit(CANALS, papers.ARTICLE_TITLE)
    article.publish({"article.pdf": papers.pdf(papers.ARTICLE)})
    site.run_cron_later()
    site.do("enable", journal.id, True)

    page = visit(journal.manager, "management/settings/workflow#retold")
    tab = page.locator(".retoldSettings")
    tab.locator("[name=address]").fill(journal.service.url)
    tab.locator("[name=key]").fill(journal.key)
    tab.locator("[name=high_from]").fill("150")
    button(tab, "Save").click()
    expect(tab.get_by_text("Enter a number above 0, up to 100.").first).to_be_visible()
    tab.locator("[name=high_from]").fill("25,5 %")
    button(tab, "Save").click()
    expect(tab.get_by_text("A key is stored")).to_be_visible()
    expect(tab.locator("[name=key]")).to_have_value("")
    page.reload()
    expect(tab.locator("[name=high_from]")).to_have_value("25.5")
    button(tab, "Test the connection").click()
    expect(tab.get_by_text(re.compile(f"Connected to Retold .* as {journal.tenant}"))).to_be_visible()
    button(tab, "Add published articles").click()
    expect(tab.get_by_text("0 of 1 added. This goes on")).to_be_visible()
    journal.settle()
    expect(tab.get_by_text("1 of 1 added.")).to_be_visible()
    button(tab, "Test the connection").click()
    expect(tab.get_by_text(f"as {journal.tenant}.")).to_be_visible()
    picture(page, "settings", full_page=True, clip={"x": 0, "y": 0, "width": 1400, "height": 1750})

    page = visit(journal.author, "submission")
    page.frame_locator("iframe[id*=title]").locator("body").fill(papers.MANUSCRIPT_TITLE)
    page.get_by_label("Articles", exact=True).check()
    for box in page.get_by_role("checkbox").all():
        box.check()
    button(page, "Begin Submission").click()
    page.wait_for_url(re.compile(r"id=\d+"))
    paper = Paper(journal.author, int(re.search(r"id=(\d+)", page.url)[1]), None)
    button(page, "Continue").click()
    disclosure = page.get_by_text("This journal may screen your manuscript").locator("visible=true")
    expect(disclosure).to_be_visible()
    file = {"name": "margins.docx", "mimeType": "application/octet-stream", "buffer": papers.docx(papers.MANUSCRIPT)}
    page.locator("input[type=file]").first.set_input_files(file)
    with page.expect_response(re.compile(r"files/\d+")):
        button(page, "Article Text").click()
    expect(page.get_by_text("What kind of file is this?")).to_be_hidden()
    picture(page, "disclosure", clip={"x": 0, "y": 0, "width": 1400, "height": 760})
    for step in ("Contributors", "For the Editors", "Review"):
        button(page, "Continue").click()
        expect(page).to_have_title(re.compile(step))
    expect(disclosure).to_be_visible()
    button(page, "Submit").click()
    button(page.get_by_role("dialog"), "Submit").click()
    expect(page.get_by_role("heading", name="Submission complete")).to_be_visible()
    page.goto(f"{journal.url}/dashboard/mySubmissions?workflowSubmissionId={paper.id}")
    expect(page.get_by_text("margins.docx")).to_be_visible()
    expect(page.get_by_text("Retold")).to_have_count(0)

    site.do("assign", journal.id, paper.id, journal.chief.id, "Journal editor")
    site.run_jobs()
    page = visit(journal.chief, workflow(paper))
    badge = page.get_by_role("row").filter(has_text="margins.docx").locator(".retoldBadge")
    expect(badge).to_have_text("Being checked")
    journal.settle()
    expect(badge).to_have_text(re.compile(r"[56]\d% High"))
    picture(page, "score", clip={"x": 0, "y": 0, "width": 1400, "height": 620})

    page.set_viewport_size({"width": 1400, "height": 1500})
    badge.click()
    report = page.frame_locator(".retoldPanel iframe")
    expect(report.locator("#score")).to_have_text(badge.locator("b").inner_text())
    expect(report.locator("#source-1")).to_have_text(f"{papers.ARTICLE_TITLE} (published 2021)")
    marked = " ".join(report.locator("#text mark.reworded").all_inner_texts())
    assert papers.REWORDED_OPENING in marked
    assert "Hedges trimmed annually" in marked
    assert "Apple growers" not in marked
    assert "frost pockets" not in marked
    with page.expect_popup() as opened:
        report.get_by_role("link", name="Open it").click()
    expect(opened.value.get_by_role("dialog").get_by_text(papers.ARTICLE_TITLE).first).to_be_visible()
    opened.value.close()
    report.locator("#text .tag").first.click()
    expect(report.locator("#detail")).to_contain_text("Wild bees need both food")
    report.locator("h1").scroll_into_view_if_needed()
    page.locator(".retoldPanel table").scroll_into_view_if_needed()
    picture(page, "report")

    report.locator("#close").click()
    report.locator(".sources .toggle").click()
    expect(badge).to_have_text("0% Low")
    page.reload()
    expect(report.locator("#score")).to_have_text("0%")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download PDF").click()
    with pypdfium2.PdfDocument(download.value.path()) as record:
        text = " ".join(" ".join(sheet.get_textpage().get_text_range().split()) for sheet in record)
    assert papers.MANUSCRIPT_TITLE in text
    assert journal.chief.name in text
    report.locator(".sources .toggle").click()
    expect(badge).to_contain_text("High")

    button(page, "Check again").click()
    expect(badge).to_have_text("Waiting")
    journal.settle()
    expect(badge).to_contain_text("High")
    expect(report.locator("#source-1")).to_be_visible()


def test_the_report_still_opens_after_the_submission_moves_to_another_stage(journal, site, visit):
    paper = journal.author.submit(BEES, name="<img src=x onerror=alert(1)>.txt")
    journal.settle()
    paper.decide(SEND_FOR_REVIEW)
    site.do("copyToReview", paper.file["id"], paper.round)
    site.run_jobs()
    assert len(journal.stored()) == 1
    page = visit(journal.manager, workflow(paper))
    page.get_by_role("table", name="Files for Review").locator(".retoldBadge--low").click()
    text = page.frame_locator(".retoldPanel iframe").locator("#text")
    expect(text).to_contain_text("A colony of honey bees")
    paper.decide(ACCEPT)
    page.goto(f"{journal.url}/{workflow(paper)}")
    page.get_by_role("dialog").get_by_role("navigation").get_by_text("Retold").click()
    expect(text).to_contain_text("A colony of honey bees")
    expect(page.locator(".retoldPanel").get_by_role("rowheader")).to_have_text(paper.file["name"]["en"])


def test_on_a_site_with_no_cron_an_editors_open_page_gets_the_work_done(journal, site, visit):
    with site.configured("[queues]\njob_runner = On"):
        paper = journal.author.submit(BEES)
        page = visit(journal.manager, workflow(paper))
        expect(page.locator(".retoldBadge")).to_have_text("0% Low")


def test_an_editor_who_works_in_german_gets_a_german_report_and_english_for_the_rest(journal, site, visit):
    journal.earlier.submit(BEES)
    paper = journal.author.submit(BEES)
    journal.settle()
    site.do("offerLanguages", journal.id, ["en", "de"])
    page = visit(journal.manager, f"de/{workflow(paper)}&workflowMenuKey=retold")
    report = page.frame_locator(".retoldPanel iframe")
    expect(report.locator("html")).to_have_attribute("lang", "de")
    report.locator(".sources .toggle").click()
    expect(page.locator(".retoldBadge")).to_have_text("0 % Low")
    expect(button(page, "Check again")).to_be_visible()


def test_a_manager_connects_again_after_the_site_has_moved(journal, site, visit):
    with site.configured('[general]\nbase_url = "https://journals.example.org"'):
        page = visit(journal.manager, "management/settings/workflow#retold")
        tab = page.locator(".retoldSettings")
        expect(tab.get_by_text("It may be a copy")).to_be_visible()
        button(tab, "Connect from here").click()
        expect(tab.get_by_text(f"as {journal.tenant}.")).to_be_visible()
        expect(button(tab, "Test the connection")).to_be_enabled()
