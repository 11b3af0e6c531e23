"""From the connection to the report, in a real browser. With SCREENSHOTS=docs/images it renews the pictures."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.moodle.school import COPY, ORIGINAL
from tests.moodle.visitor import PLUGIN
from tests.service.essays import jumble


def picture(subject, name):
    if folder := os.environ.get("SCREENSHOTS"):
        subject.screenshot(path=Path(folder, f"moodle-{name}.png"), animations="disabled")


def visit(page, path):
    page.goto(path)
    await_scripts(page)


def await_scripts(page):
    page.wait_for_function("window.M?.util?.complete_js?.includes('init') && !M.util.pending_js.length")


def upload(page, field, path, name):
    page.locator(f"#fitem_id_{field} .fp-btn-add a").click()
    picker = page.locator(".file-picker:visible").last
    picker.locator(".fp-repo-name", has_text="Upload a file").click()
    picker.locator("input[type=file]").set_input_files(path)
    picker.locator("input[name=title]").fill(name)
    picker.locator(".fp-upload-btn").click()
    expect(page.locator(f"#fitem_id_{field} .fp-filename", has_text=name[:12]).first).to_be_visible()


def badge(page, name):
    return page.locator("#submissions tr", has_text=name).locator(".plagiarism-retold-badge")


def save_settings(admin, **values):
    visit(admin, f"{PLUGIN}/settings.php")
    for name, value in values.items():
        admin.fill(f"#id_{name}", value)
    admin.click("#id_submitbutton")
    expect(admin.get_by_text("Changes saved")).to_be_visible()


def test_a_reworded_essay_is_flagged_and_its_score_follows_the_thresholds(school, site, service, open_browser, samples):
    def run_cron():
        site.cron()
        for collection in site.collections():
            school.client.wait(collection)
        site.cron()

    site.as_installed()
    service.running.await_model()
    admin = open_browser(school.admin)
    admin.set_viewport_size({"width": 1200, "height": 1250})
    visit(admin, f"{PLUGIN}/settings.php")
    admin.check("#id_enabled")
    admin.fill("#id_address", service.url)
    admin.fill("#id_key", service.key)
    admin.check("#id_lock_method")
    admin.click("#id_submitbutton")
    expect(admin.get_by_text("Changes saved")).to_be_visible()
    admin.get_by_role("button", name="Test the connection").click()
    expect(admin.get_by_text("Changes saved")).to_have_count(0)
    expect(admin.get_by_text("as the tenant moodle")).to_be_visible()
    picture(admin, "settings")

    prompt = (samples / "prompt.txt").read_text().split("\n\n")
    intro = "".join(f"<p>{paragraph}</p>" for paragraph in prompt[1:])
    cmid = school.assignment(retold=None, course=school.new_course(), name=prompt[0], intro=intro, introformat=1)
    teacher = open_browser(school.tess)
    teacher.set_viewport_size({"width": 1400, "height": 1300})
    visit(teacher, f"/course/modedit.php?update={cmid}&return=1")
    teacher.locator("#id_retold [aria-controls=id_retoldcontainer]").click()
    teacher.select_option("#id_retold_enabled", "1")
    source = samples / "sources" / "what-traffic-does-to-us.txt"
    upload(teacher, "retold_source_files", source, source.name)
    picture(teacher.locator("#id_retold"), "assignment")
    teacher.click("#id_submitbutton")
    teacher.wait_for_url("**/mod/assign/view.php*")

    for who, work in (("ann", "elif-demir.docx"), ("ben", "chloe-marchetti.pdf"), ("cat", "amara-nwosu.txt")):
        student, path = open_browser(getattr(school, who)), samples / "class" / work
        visit(student, f"/mod/assign/view.php?id={cmid}&action=editsubmission")
        expect(student.locator(".plagiarism-retold-disclosure")).to_contain_text("Only staff see the report.")
        if path.suffix == ".txt":
            editor = student.frame_locator("#id_onlinetext_editor_ifr").locator("body")
            editor.click()
            for paragraph in path.read_text().split("\n\n"):
                student.keyboard.insert_text(paragraph)
                student.keyboard.press("Enter")
        else:
            upload(student, "files_filemanager", path, f"essay{path.suffix}")
        student.click("#id_submitbutton")
        expect(student.get_by_text("Submitted for grading")).to_be_visible()
        expect(student.locator(".plagiarism-retold-badge")).to_have_count(0)
        student.close()
    run_cron()

    grading = f"/mod/assign/view.php?id={cmid}&action=grading"
    teacher.set_viewport_size({"width": 1900, "height": 1000})
    visit(teacher, grading)
    expect(badge(teacher, "Ann Archer")).to_have_text("Retold: 0% Low")
    expect(badge(teacher, "Cat Cooper")).to_have_text("Retold: 0% Low")
    score = re.fullmatch(r"Retold: (\d+%) (High|Review)", badge(teacher, "Ben Baker").inner_text())[1]
    picture(teacher, "grading")
    teacher.set_viewport_size({"width": 1500, "height": 1200})

    badge(teacher, "Ben Baker").click()
    report = teacher.frame_locator("#plagiarism-retold-frame")
    expect(report.locator("h1")).to_have_text("Ben Baker, essay.pdf")
    expect(report.locator("#score")).to_have_text(score)
    report.locator("#next").click()
    expect(report.locator("#detail")).to_contain_text("what-traffic-does-to-us.txt")
    expect(report.locator("#detail")).to_contain_text("Reworded")
    expect(report.locator("#detail")).to_contain_text("closer to the tailpipe")
    picture(teacher, "report")
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")

    report.locator("#toggle").click()
    expect(report.locator("#score")).to_have_text("0%")
    assert school.documents(cmid)[1].score == 0
    report.locator("#toggle").click()
    expect(report.locator("#score")).to_have_text(score)

    visit(teacher, f"/mod/assign/view.php?id={cmid}&action=grader&userid={school.id('ben')}")
    expect(teacher.locator("[data-region=grade-panel] .plagiarism-retold-badge")).to_contain_text(score)

    save_settings(admin, retold_review_from="90", retold_high_from="95")
    run_cron()
    visit(teacher, grading)
    expect(badge(teacher, "Ben Baker")).to_have_text(f"Retold: {score} Low")
    save_settings(admin, retold_shortest_match="400")
    run_cron()
    visit(teacher, grading)
    expect(badge(teacher, "Ben Baker")).to_have_text("Retold: 0% Low")
    visit(admin, "/report/status/index.php")
    expect(admin.locator("tr", has_text="Retold service")).to_contain_text("OK")
    expect(admin.locator("tr", has_text="Retold queue")).to_contain_text("Waiting to be sent: 0")


def test_each_of_six_files_has_a_score_and_the_overview_leads_to_the_reports(school, open_browser):
    cmid = school.assignment(name="Essay 4: Nature")
    files = {f"part{number}.txt": jumble(number, 50) for number in range(5)} | {"copied.txt": COPY}
    school.checked(cmid, ann=ORIGINAL, ben=files, cat={"notes.zip": b"PK\x03\x04 cut off"})

    teacher = open_browser(school.tess)
    visit(teacher, f"/mod/assign/view.php?id={cmid}&action=grading")
    expect(badge(teacher, "Ben Baker")).to_have_text(
        [re.compile(r"copied.txt: \d+% High"), *[re.compile(rf"part{number}.txt: \d+% \w+") for number in range(5)]]
    )

    teacher.locator(".secondary-navigation").get_by_role("menuitem", name="Retold").click()
    overview = teacher.frame_locator("#plagiarism-retold-frame")
    sharing = overview.locator("[aria-labelledby=sharing]")
    expect(sharing).to_contain_text("Ann Archer, online text")
    teacher.wait_for_load_state()
    teacher.set_viewport_size({"width": 1400, "height": 1250})
    picture(teacher, "overview")
    sharing.get_by_role("link", name="Ben Baker, copied.txt").first.click()
    teacher.wait_for_url(f"**{PLUGIN}/report.php*")
    expect(teacher.frame_locator("#plagiarism-retold-frame").locator("h1")).to_have_text("Ben Baker, copied.txt")

    teacher.set_viewport_size({"width": 1400, "height": 900})
    visit(teacher, f"{PLUGIN}/overview.php?id={cmid}&tab=documents")
    expect(teacher.locator("#plagiarism-retold-documents .plagiarism-retold-badge")).to_have_count(8)
    picture(teacher, "documents")
