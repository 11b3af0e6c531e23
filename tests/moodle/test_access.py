"""Who may see what, also when they edit the address."""

import re
import time
from types import SimpleNamespace

from tests.moodle.school import APART, COPY, HONEST, ORIGINAL
from tests.moodle.visitor import PLUGIN, pdf_text, words
from tests.service.essays import BEES, CANALS, jumble

SEPARATE_GROUPS = 1
ARCHIVED = {"compare_with": "archive"}


def test_a_student_sees_only_their_own_text_and_cannot_act_as_staff(school):
    cmid = school.assignment(APART | {"student_reports": "always"})
    anns, bens = school.checked(cmid, ann=ORIGINAL, ben=COPY)
    ben = school.ben

    assert ben.may_read(bens)
    assert not ben.may_read(anns)
    for shown in (ben.on(bens).text, ben.on(bens, audience="staff").text, pdf_text(ben.on(bens, format="pdf"))):
        assert "Ben Baker" in shown
        assert not any(hers in shown for hers in ("Archer", anns.remote, "canals"))
    for page in ("overview", "render"):
        assert ben.get(f"{PLUGIN}/{page}.php", id=cmid).status_code != 200
    assert ben.get(f"{PLUGIN}/check.php", id=cmid, what="earlier", sesskey=ben.sesskey).status_code != 200
    assert ben.get(f"{PLUGIN}/settings.php").status_code != 200
    assert ben.dismiss(bens, anns) >= 400
    assert school.client.report(bens.remote).dismissals == []


def test_the_teacher_decides_if_and_when_students_see_their_reports(school, site):
    cmid = school.assignment(duedate=int(time.time()) + 3600)
    [document] = school.checked(cmid, ann=ORIGINAL)

    def sees():
        allowed = school.ann.may_read(document)
        assert bool(school.ann.badges(cmid)) == allowed
        return allowed

    assert not sees()
    site.override(cmid, {"student_reports": "closed"})
    assert not sees()
    site.sql("UPDATE {assign} SET duedate = 1 WHERE id = (SELECT instance FROM {course_modules} WHERE id = ?)", [cmid])
    assert sees()
    extension = "INSERT INTO {assign_user_flags} (userid, assignment, extensionduedate) SELECT ?, instance, ?"
    site.sql(extension + " FROM {course_modules} WHERE id = ?", [school.id("ann"), int(time.time()) + 3600, cmid])
    assert not sees()

    site.override(cmid, {"student_reports": "graded"})
    assert not sees()
    site.grade(cmid, school.id("ann"))
    assert sees()
    # The grade was for other work, so a new try shows no score.
    site.sql("UPDATE {assign_grades} SET timemodified = timemodified - 60 WHERE userid = ?", [school.id("ann")])
    [document] = school.checked(cmid, ann=HONEST)
    assert not sees()


def test_a_teacher_cannot_open_the_reports_of_a_separate_group_or_learn_its_names(school):
    cmid = school.assignment(groupmode=SEPARATE_GROUPS)
    anns, cats = school.checked(cmid, ann=ORIGINAL, cat={"secret.txt": COPY})
    otto = school.otto

    assert otto.may_read(anns)
    assert not otto.may_read(cats)
    assert otto.dismiss(cats, anns) >= 400
    assert [row[0] for row in otto.table(cmid, group=school.course.groups.Blue)] == ["Ann Archer"]
    overviews = [otto.get(f"{PLUGIN}/render.php", id=cmid, group=0, format=format) for format in ("html", "csv")]
    for page in (otto.on(anns), *overviews):
        assert "work in this assignment" in page.text
        assert not any(hers in page.text for hers in ("Cooper", "secret", f"document={cats.id}"))
    assert "Cat Cooper, secret.txt" in school.tess.on(anns).text
    assert [row[0] for row in school.tess.table(cmid, group=school.course.groups.Blue)] == ["Cat Cooper"]
    assert len(school.tess.table(cmid, group=0)) == 2


def test_a_marker_sees_only_the_students_that_were_allocated_to_them(school, site):
    cmid = school.assignment(markingworkflow=1, markingallocation=1)
    anns, bens = school.checked(cmid, ann=ORIGINAL, ben=COPY)
    allocation = "INSERT INTO {assign_user_flags} (userid, assignment, allocatedmarker) SELECT ?, instance, ?"
    site.sql(allocation + " FROM {course_modules} WHERE id = ?", [*school.ids("ann otto"), cmid])

    assert school.otto.may_read(anns)
    assert not school.otto.may_read(bens)


def test_a_teacher_cannot_open_the_reports_of_another_course_or_learn_its_names(school):
    text = jumble(time.time(), 60)
    theirs = school.assignment(ARCHIVED, course=school.new_course(assistants=""), name="Last year")
    [source] = school.checked(theirs, cat={"secret.txt": text})
    ours = school.assignment(ARCHIVED)
    [copy] = school.checked(ours, ann=text)
    otto = school.otto

    assert not otto.may_read(source)
    assert not otto.may_read(SimpleNamespace(cmid=ours, id=source.id))
    for page in (otto.on(copy), otto.get(f"{PLUGIN}/render.php", id=ours)):
        assert "A document from another assignment" in page.text
        assert not any(hers in page.text for hers in ("Cooper", "secret", "Last year", f"document={source.id}"))
    for page in (school.tess.on(copy), school.tess.get(f"{PLUGIN}/render.php", id=ours, format="csv")):
        assert "Cat Cooper, secret.txt (Last year, GEO-" in page.text


def test_blind_marking_shows_no_name_and_of_a_source_only_the_matched_passages(school, site, relay):
    # Ann reuses her own work from an assignment that is not blind, which must not give her away in either.
    own = jumble(time.time(), 60)
    open_one = school.assignment(ARCHIVED)
    [earlier] = school.checked(open_one, ann=own)
    cmid = school.assignment(ARCHIVED, blindmarking=1)
    anns, bens = school.checked(cmid, ann={"Ann Archer.txt": f"{BEES} {own}"}, ben={"Ben Baker.txt": ORIGINAL})
    otto = school.otto

    report, pdf = otto.on(anns), otto.on(anns, format="pdf")
    overview = otto.get(f"{PLUGIN}/render.php", id=cmid)
    shown = [report.text, pdf_text(pdf), overview.text, otto.on(anns, format="csv").text, str(otto.table(cmid))]
    for text in (*shown, str(pdf.headers), otto.on(anns, "report").text):
        assert re.search(r"Participant \d+", text)
        assert not re.search("Archer|Baker", text)
    assert CANALS[:40] not in report.text + pdf_text(pdf)
    assert f"document={earlier.id}" not in report.text
    links = [link for _, link in otto.badges(cmid, action="grading")]
    assert sorted(links) == sorted(f"{site.url}{PLUGIN}/report.php?id={cmid}&document={d.id}" for d in (anns, bens))
    from_the_open_one = otto.on(earlier).text
    assert "Participant" not in from_the_open_one
    assert f"document={anns.id}" not in from_the_open_one
    assert not any(re.search(b"Archer|Baker", body) for method, _, body in relay.calls if method == "PUT")

    site.sql("UPDATE {assign} SET revealidentities = 1 WHERE course = ?", [school.course.id])
    assert "Ben Baker, Ben Baker.txt" in otto.on(anns).text


def test_a_dismissal_needs_the_session_key_and_is_recorded_with_its_teacher(school, relay):
    cmid = school.assignment()
    anns, bens = school.checked(cmid, ann=ORIGINAL, ben=COPY)
    teacher = school.tess

    assert teacher.dismiss(bens, anns, token=school.otto.sesskey) >= 400
    assert teacher.get(f"{PLUGIN}/check.php", id=cmid, what="earlier").status_code != 200
    relay.fault = (503, "text/html", b"Later")
    assert teacher.dismiss(bens, anns) >= 400
    relay.fault = None
    assert school.client.report(bens.remote).dismissals == []

    assert teacher.dismiss(bens, anns) == 204
    assert teacher.badges(cmid, action="grading")[1][0] == "Retold: 0% Low"
    assert "Tess Turner" in pdf_text(school.otto.on(bens, format="pdf"))


def test_names_stay_text_in_every_page(school, site):
    cmid = school.assignment(name="Q&A 1 < 2")
    [document] = school.checked(cmid, ann={"a.txt": ORIGINAL})
    name = "<img src=x>&amp;.txt"
    site.sql("UPDATE {plagiarism_retold_document} SET filename = ? WHERE id = ?", [name, document.id])

    assert school.tess.table(cmid)[0][1] == name
    assert "<img src=x>" not in school.tess.on(document, "report").text
    assert name in words(report := school.tess.page(f"{PLUGIN}/render.php", id=cmid, document=document.id))
    assert "Q&A 1 < 2" in words(report)
