"""The administrator's form and the teacher's, and the notifications."""

import re
from pathlib import Path

from retold import Settings
from tests.moodle.school import APART, COPY, HONEST, ORIGINAL
from tests.moodle.site import ZIP
from tests.moodle.visitor import PLUGIN, words

DAY = 86400
SOURCE = Path(__file__).parents[2] / "moodle_plugin"


def errors(page):
    found = page.xpath("//*[starts-with(@id, 'id_error_') or starts-with(@id, 'fgroup_id_error_')]")
    return {error.get("id").partition("error_")[2]: words(error) for error in found if words(error)}


def save_site(school, **changes):
    return school.admin.submit(school.admin.page(f"{PLUGIN}/settings.php"), "submitbutton", **changes)


def test_moodles_installer_notes_only_that_the_zip_is_a_beta(site):
    assert site.validate(str(ZIP)) == ["maturity"]


def test_every_string_that_the_code_names_is_in_the_language_file():
    defined = set(re.findall(r"\$string\['(.+?)'\]", (SOURCE / "lang" / "en" / "plagiarism_retold.php").read_text()))
    code = "".join(path.read_text() for path in SOURCE.rglob("*.php"))
    named = set(re.findall(r"(?:get_string|moodle_exception)\('([\w:]+)', 'plagiarism_retold'", code))
    assert len(named) > 40
    assert named <= defined


def test_every_setting_of_a_collection_is_explained_checked_and_lockable(school):
    page = school.admin.page(f"{PLUGIN}/settings.php")
    for name in Settings.model_fields:
        assert page.xpath(f"//*[@name='retold_{name}']")
        assert page.xpath(f"//input[@name='lock_{name}'][@type='checkbox']")
        assert len(words(page.get_element_by_id(f"fitem_id_about_{name}"))) > 40
    assert page.xpath("//select[@name='retold_method']/option/@value") == school.client.info().methods

    wrong = {"review_from": "0", "high_from": "101", "sentence_threshold": "0.5", "document_threshold": "much"}
    wrong |= {"shortest_match": "12.5", "keep_days": "0", "scan_languages": "English"}
    said = errors(save_site(school, **{f"retold_{name}": value for name, value in wrong.items()}))
    assert set(said) == {f"group_{name}" for name in wrong}
    assert said["group_high_from"] == "Enter a number above 0, up to 100."
    assert said["group_sentence_threshold"] == "Enter a number from 0.55 to 1."
    assert "cannot start above" in errors(save_site(school, retold_review_from="31"))["group_review_from"]


def test_the_key_is_in_no_page_no_log_and_not_in_the_clear_in_the_database(school, site, service, relay):
    # Each page is searched for the key as it arrives, and this one comes back with errors.
    assert set(errors(save_site(school, key=service.key, retold_high_from="0"))) == {"key", "group_high_from"}
    assert "Connected to Retold" in words(save_site(school, key=service.key))
    assert "Connected to Retold" in words(save_site(school))
    for table in ("config_plugins", "config_log"):
        assert site.sql(f"SELECT id FROM {{{table}}} WHERE value LIKE ?", [f"%{service.key}%"]) == []

    assert set(errors(save_site(school, address=service.url))) == {"key"}
    assert set(errors(save_site(school, address="retold.example", key="x"))) == {"address", "key"}
    assert "does not accept the key" in words(save_site(school, key="wrong"))
    relay.fault = (200, "text/html", b"<p>Welcome</p>")
    assert "other than the Retold service" in words(save_site(school, key=service.key))


def test_an_assignment_follows_the_site_except_where_its_teacher_chose_and_may_choose(school, site):
    cmid = school.assignment()
    school.checked(cmid, ann=ORIGINAL)
    teacher, [collection] = school.tess, site.collections()

    def save(**changes):
        return teacher.submit(teacher.page("/course/modedit.php", update=cmid), "submitbutton2", **changes)

    def in_force():
        site.task()
        settings = school.client.collection(collection).settings
        return settings.review_from, settings.high_from, settings.shortest_match, settings.keep_days

    assert set(errors(save(retold_high_from="5", retold_shortest_match="3"))) == {
        "retold_review_from",
        "retold_shortest_match",
    }
    save(retold_review_from="27,5", retold_shortest_match="20")
    save_site(school, retold_high_from="60", retold_shortest_match="15", retold_keep_days="400")
    assert in_force() == (0.275, 0.6, 20, 400)
    save(retold_keep_days="")
    assert in_force() == (0.275, 0.6, 20, None)

    save_site(school, lock_shortest_match=1, lock_keep_days=1, lock_high_from=1, retold_high_from="25")
    assert "15 (locked by the administrator)" in words(teacher.page("/course/modedit.php", update=cmid))
    save(retold_shortest_match="99")
    assert in_force() == (0.25, 0.25, 15, 400)
    disclosure = school.ben.page("/mod/assign/view.php", id=cmid, action="editsubmission")
    assert "Retold erases it after 400 days." in words(disclosure)


def test_new_assignments_start_as_the_site_says(school):
    def starts_on():
        form = school.tess.page("/course/modedit.php", add="assign", course=school.course.id, section=0)
        return form.get_element_by_id("id_retold_enabled").value == "1"

    assert not starts_on()
    save_site(school, innew=1, disclosure="Our college checks all work.")
    assert starts_on()
    # As when a teacher adds it who may not configure Retold.
    cmid = school.assignment(retold=None, add="assign")
    page = school.ann.page("/mod/assign/view.php", id=cmid, action="editsubmission")
    assert "Our college checks all work. Your work will also be kept in an archive" in words(page)


def test_staff_are_told_of_high_work_at_most_once_a_day_and_only_of_their_own_groups(school, site):
    cmid = school.assignment(APART, groupmode=1)

    def told(who):
        query = "SELECT fullmessage FROM {notifications} WHERE useridto = ? AND contexturl LIKE ? ORDER BY id"
        messages = site.sql(query, [school.id(who), f"%/retold/overview.php?id={cmid}"])
        return [int(re.search(r"High: (\d+)", message.fullmessage)[1]) for message in messages]

    school.checked(cmid, cat=ORIGINAL, ben=HONEST)
    assert told("tess") == []
    school.checked(cmid, dan=COPY)
    assert (told("tess"), told("otto"), told("dan")) == ([2], [], [])
    school.checked(cmid, ann=COPY)
    site.task(later=DAY - 3600)
    assert told("tess") == [2]
    site.run(("task", {"later": DAY + 60}), ("task", {"later": 3 * DAY}))
    assert (told("tess"), told("otto")) == ([2, 1], [1])
