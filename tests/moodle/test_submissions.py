"""What is sent, under whose name, and what the badges say."""

from tests.moodle.school import APART, COPY, HONEST, ORIGINAL
from tests.moodle.visitor import PLUGIN, words
from tests.service.essays import BEES, jumble

SHOWN = APART | {"student_reports": "always"}


def test_a_later_submission_changes_the_score_of_the_earlier_one_too(school):
    cmid = school.assignment()
    [first] = school.checked(cmid, ann=ORIGINAL)
    assert (first.score, first.scorelevel) == (0, "low")

    first, second = school.checked(cmid, ben=COPY)
    assert first.scorelevel == second.scorelevel == "high"
    shown = [text for text, _ in school.tess.badges(cmid, action="grading")]
    assert shown == [f"Retold: {document.score:.0%} High" for document in (first, second)]


def test_a_groups_text_and_file_have_one_report_each_that_every_member_sees(school):
    cmid = school.assignment(SHOWN, teamsubmission=1)
    text, file = school.checked(cmid, ann=ORIGINAL, cat={"blue.txt": COPY})

    assert school.ann.badges(cmid) == school.ben.badges(cmid)
    assert {link.rpartition("=")[2] for _, link in school.ben.badges(cmid)} == {str(text.id)}
    assert {link.rpartition("=")[2] for _, link in school.dan.badges(cmid)} == {str(file.id)}
    assert "Red, online text" in school.ben.on(text).text
    assert school.dan.may_read(file)
    assert not school.dan.may_read(text)
    authors = school.client.document(text.remote).authors
    assert {int(author.rpartition("u")[2]) for author in authors} == set(school.ids("ann ben"))


def test_two_groups_that_hand_in_the_very_same_text_keep_their_own_reports(school):
    cmid = school.assignment(SHOWN, teamsubmission=1)
    red, _ = school.checked(cmid, ann=ORIGINAL, cat=ORIGINAL)

    assert {link.rpartition("=")[2] for _, link in school.ben.badges(cmid)} == {str(red.id)}
    assert {text for text, _ in school.tess.badges(cmid, action="grading")} == {"Red: 100% High", "Blue: 100% High"}


def test_the_student_is_the_author_of_what_a_teacher_uploads_for_them(school, site):
    # Only a manager may edit another's submission by default, so the administrator stands in.
    cmid = school.assignment()
    school.hand_in(cmid, by="admin", ann={"essay.txt": ORIGINAL, "again.txt": f"{BEES} {jumble(1, 20)}"})
    school.hand_in(cmid, by="admin", ben={"essay.txt": HONEST})
    documents = school.checked(cmid)

    assert [document.userid for document in documents] == school.ids("ann ann ben")
    for document in documents:
        assert school.client.document(document.remote).authors == [document.author]
        assert school.client.report(document.remote).matches == []
    assert [text for text, _ in school.tess.badges(cmid, action="grading")] == ["Retold: 0% Low"] * 3


def test_a_draft_is_sent_only_once_it_is_submitted_and_attempts_never_match_each_other(school, site):
    cmid = school.assignment(submissiondrafts=1, maxattempts=3, attemptreopenmethod="manual")
    school.hand_in(cmid, ann=ORIGINAL)
    assert school.documents(cmid) == []

    both = [cmid, school.id("ann")]
    site.run(("submit_draft", both), ("grade", [*both, True]))
    site.run(("copy_attempt", both), ("submit_draft", both))
    first, second = school.checked(cmid)
    assert (first.score, second.score) == (0, 0)
    assert [row[1] for row in school.tess.table(cmid)] == ["online text (attempt 2)", "online text"]
    assert school.tess.badges(cmid, action="grading")[0][1].endswith(f"document={second.id}")


def test_an_edit_replaces_only_the_files_that_changed(school):
    cmid = school.assignment()
    old, same = school.checked(cmid, ann={"a.txt": ORIGINAL, "b.txt": HONEST})
    kept, new = school.checked(cmid, ann={"a.txt": COPY, "renamed.txt": HONEST})

    assert (kept.remote, kept.filename, kept.handedin) == (same.remote, "renamed.txt", same.handedin)
    assert new.score == 0
    assert school.held() & {old.remote, kept.remote, new.remote} == {kept.remote, new.remote}


def test_the_description_and_the_attachments_never_count_and_a_source_does(school, site):
    given = {"attachments": {"sheet.txt": HONEST}, "sources": {"reading.txt": COPY}}
    cmid = school.assignment(APART, intro=f"<p>{ORIGINAL}</p>", introformat=1, **given)
    documents = school.checked(cmid, ann=f"{ORIGINAL} {HONEST}", ben=f"{HONEST} {ORIGINAL}", cat=COPY)
    assert [document.scorelevel for document in documents] == ["low", "low", "high"]

    teacher = school.tess
    form = teacher.page("/course/modedit.php", update=cmid)
    teacher.submit(form, "submitbutton2", **{"introeditor[text]": "<p>Write on anything.</p>"})
    assert [document.scorelevel for document in school.checked(cmid)] == ["high"] * 3


def test_one_click_checks_the_work_that_was_there_before_retold_was_switched_on(school):
    cmid = school.assignment(retold=None)
    school.hand_in(cmid, ann=ORIGINAL, ben={"essay.txt": COPY})
    teacher = school.tess
    assert teacher.badges(cmid, action="grading") == []
    assert school.cat.page("/mod/assign/view.php", id=cmid, action="editsubmission").find_class("alert-info") == []

    apart = {f"retold_{name}": value for name, value in APART.items()}
    teacher.submit(teacher.page("/course/modedit.php", update=cmid), "submitbutton2", retold_enabled=1, **apart)
    assert school.checked(cmid) == []
    assert [text for text, _ in teacher.badges(cmid, action="grading")] == ["Retold: Not checked"] * 2

    teacher.submit(teacher.page(f"{PLUGIN}/overview.php", id=cmid), "Check work handed in earlier")
    assert [document.scorelevel for document in school.checked(cmid)] == ["high", "high"]


def test_the_table_sorts_by_score_and_filters_by_state(school):
    cmid = school.assignment()
    school.checked(cmid, ann=HONEST, ben=ORIGINAL, cat={"<b>x.docx": "not a document"}, dan=f"{BEES} {jumble(2, 10)}")
    teacher = school.tess

    assert [row[0] for row in teacher.table(cmid)] == ["Dan Dyer", "Ben Baker", "Ann Archer", "Cat Cooper"]
    assert [row[0][:3] for row in teacher.table(cmid, tsort="owner", tdir=4)] == ["Ann", "Ben", "Cat", "Dan"]
    [failure] = teacher.table(cmid, state="failed", treset=1)
    assert (failure[0], failure[3]) == ("Cat Cooper", "Retold: Failed")
    assert "damaged" in failure[4]


def test_the_grading_table_of_300_students_takes_a_few_more_reads_in_all_and_no_call(school, site, relay):
    course = school.new_course()
    cmid = school.assignment(course=course)
    site.crowd(cmid, [f"<p>Text {number}</p>" for number in range(300)])
    site.sql("UPDATE {plagiarism_retold_document} SET state = 'done', score = 0.5, scorelevel = 'high'")

    def drawn(rows, plugin):
        return site.grading_table(cmid, school.id("tess"), rows, plugin)

    # Moodle fills its caches, and makes a context for each new student.
    drawn(304, False)
    drawn(1, True)
    table = drawn(304, True)
    assert table.badges == 600
    assert table.reads - drawn(304, False).reads <= 10
    assert relay.calls == []


def test_other_activities_show_nothing_of_retold_and_keep_working(school, site):
    forum = site.activity("forum", {"course": school.course.id, "type": "single", "intro": ORIGINAL})
    quiz = site.activity("quiz", {"course": school.course.id})
    teacher = school.tess

    for cmid in (forum, quiz):
        form = teacher.page("/course/modedit.php", update=cmid)
        assert form.xpath("//*[contains(@name, 'retold_')]") == []
    form = teacher.page("/course/modedit.php", update=forum)
    shown = teacher.submit(form, "submitbutton", name="Renamed")
    assert "Renamed" in words(shown)
    assert BEES in words(shown)
    assert shown.xpath("//*[contains(@class, 'plagiarism')]") == []
    # As a quiz's essay and a workshop's text ask.
    assert site.links([{"content": BEES, "userid": 2}, {"content": BEES, "userid": 2, "cmid": quiz}]) == ["", ""]
