"""Removal, backup and restore, reset, deletion, data requests, and a site that moves."""

import random

from tests.moodle.school import APART, COPY, HONEST, ORIGINAL
from tests.moodle.site import encoded
from tests.moodle.visitor import PLUGIN, pdf_text, words
from tests.plugins.relay import HANG_UP
from tests.service.essays import BEES, jumble


def remote(*documents):
    return {document.remote for document in documents}


def test_a_removed_submission_leaves_the_service_and_every_other_report_even_with_retold_off(school, site):
    cmid = school.assignment()
    anns, bens = school.checked(cmid, ann={"essay.txt": ORIGINAL}, ben=COPY)
    site.run(("config", [{"enabled": 0}]), ("remove", [cmid, school.id("ann")]), ("task", []))
    assert anns.remote not in school.held()

    site.config({"enabled": 1})
    assert [(document.id, document.score) for document in school.checked(cmid)] == [(bens.id, 0)]
    assert "Archer" not in school.tess.on(bens).text
    assert not school.tess.may_read(anns)


def test_nothing_is_taken_or_shown_while_plagiarism_plugins_are_off(school, site, relay):
    cmid = school.assignment()
    site.config({"enableplagiarism": 0}, None)
    school.hand_in(cmid, ann=ORIGINAL)
    site.task()

    assert school.documents(cmid) == []
    assert school.tess.page("/mod/assign/view.php", id=cmid).xpath("//a[contains(@href, 'retold/')]") == []
    assert relay.calls == []


def test_a_duplicate_and_a_restored_course_get_the_settings_and_sources_but_no_reports(school, site):
    course = school.new_course()
    cmid = school.assignment(APART | {"high_from": 95}, course=course, sources={"reading.txt": ORIGINAL})
    [old] = school.checked(cmid, ann=COPY)
    restored = site.restore_course(course.id)
    duplicate = site.duplicate(cmid)

    for new in (duplicate, restored):
        assert [(document.role, document.filename) for document in site.documents(new)] == [("source", "reading.txt")]
    assert [text for text, _ in school.tess.badges(restored, action="grading")] == ["Retold: Not checked"]
    [bens] = school.checked(duplicate, ben=COPY)
    assert (bens.score, bens.scorelevel) == (old.score, "review")
    site.delete("activity", duplicate)
    assert school.checked(cmid) == [old]
    assert school.held() & remote(old, bens) == remote(old)


def test_a_reset_erases_the_submissions_and_deleting_the_course_erases_the_rest(school, site):
    course = school.new_course()
    cmid = school.assignment(course=course, sources={"reading.txt": HONEST})
    school.checked(cmid, ann=ORIGINAL)
    source, submission = site.documents(cmid)

    site.run(("reset_course", [course.id]), ("task", []))
    assert school.held() & remote(source, submission) == remote(source)
    site.run(("delete", ["course", course.id]), ("task", []))
    assert not school.held() & remote(source, submission)
    assert site.run(("documents", [cmid]), ("collections", [])) == [[], []]


def test_a_deleted_account_leaves_the_service(school, site):
    leaver = site.user("Lee Leaver").id
    course = site.course("Short course", {"student": [leaver]})
    cmid = school.assignment(course=course)
    site.hand_in(cmid, leaver, ORIGINAL)
    [document] = school.checked(cmid)

    site.run(("delete", ["user", leaver]), ("task", []))
    assert document.remote not in school.held()


def test_an_export_has_what_the_service_holds_of_the_person_and_of_nobody_else(school, site, relay):
    cmid, other = school.assignment(teamsubmission=1), school.assignment()
    school.hand_in(other, ben=HONEST)
    red, blue = school.checked(cmid, ann=ORIGINAL, cat=COPY)
    assert school.tess.dismiss(blue, red) == 204

    bens = site.privacy("export", school.id("ben"), [cmid])
    assert bens.compliant
    assert {int(userid) for userid in bens.users} == set(school.ids("ann ben cat dan tess"))
    [held] = bens.files.service[0].documents
    assert (held.id, held.score) == (red.remote, school.client.document(red.remote).score)
    assert BEES in held.text
    assert not any(others in str(bens.files) for others in ("chess", "grandmother", blue.remote))
    [dismissal] = site.privacy("export", school.id("tess"), [cmid]).files.service[0].dismissals
    assert dismissal.document == blue.remote

    relay.fault = HANG_UP
    partial = site.privacy("export", school.id("ben"), [cmid])
    assert partial.error == "privacy:incomplete"
    assert "missing from this export" in partial.files.incomplete[0].error
    assert partial.files.data[0].documents[0].id == red.remote


def test_an_erasure_outlasts_an_outage_and_keeps_to_its_assignments(school, site, relay):
    alone, together, spared = school.assignment(), school.assignment(teamsubmission=1), school.assignment()
    school.hand_in(together, ann=ORIGINAL)
    school.hand_in(spared, ann=HONEST)
    anns, bens, cats = school.checked(alone, ann=HONEST, ben=ORIGINAL, cat=COPY)
    [groups], [kept] = school.documents(together), school.documents(spared)
    assert school.otto.dismiss(cats, bens) == 204

    relay.fault = HANG_UP
    site.run(
        ("privacy", ["erase", school.id("ann"), [alone, together]]),
        ("privacy", ["erase listed", school.id("otto"), [alone]]),
        ("task", []),
    )
    relay.fault = None
    site.settle(school.client)

    assert [document.id for document in school.client.author(anns.author).documents] == [kept.remote]
    assert school.client.document(groups.remote).authors == [bens.author]
    assert school.client.document(cats.remote).score == 0
    record = pdf_text(school.tess.on(cats, format="pdf"))
    assert "Deleted user" in record
    assert "Olsen" not in record
    site.run(("privacy", ["expire", school.id("ann"), [alone]]), ("task", []))
    assert not school.held() & remote(anns, bens, cats)


def test_the_nightly_audit_erases_what_a_restored_moodle_no_longer_knows(school, site):
    cmid = school.assignment()
    anns, bens, cats = school.checked(cmid, ann=ORIGINAL, ben=COPY, cat=HONEST)
    site.run(
        ("sql", ["DELETE FROM {plagiarism_retold_document} WHERE id = ?", [anns.id]]),
        ("sql", ["DELETE FROM {assign_submission} WHERE id = ?", [bens.submissionid]]),
        ("task", ["audit"]),
        ("task", []),
        ("task", []),
    )
    assert school.held() & remote(anns, bens, cats) == remote(cats)


def test_a_document_whose_time_is_up_is_not_sent_again(school, site):
    cmid = school.assignment()
    [document] = school.checked(cmid, ann=ORIGINAL)
    school.client.delete_document(document.remote)
    site.run(("task", []), ("task", ["audit"]), ("task", []), ("task", []))

    assert document.remote not in school.held()
    assert school.tess.badges(cmid, action="grading")[0][0] == "Retold: No longer kept"


def test_a_site_in_another_place_calls_nothing_until_it_is_told_that_it_moved_or_is_a_copy(school, site, relay):
    cmid = school.assignment()
    anns, bens = school.checked(cmid, ann=ORIGINAL, ben=HONEST)

    def arrive_and_remove(who, answer):
        relay.calls.clear()
        site.run(("config", [{"place": "elsewhere"}]), ("remove", [cmid, school.id(who)]), ("task", []))
        assert site.status().service[0] == "error"
        assert relay.calls == []
        page = school.admin.submit(school.admin.page(f"{PLUGIN}/settings.php"), answer)
        site.task()
        return page

    arrive_and_remove("ann", "This site has moved: carry on")
    assert school.held() & remote(anns, bens) == remote(bens)
    page = arrive_and_remove("ben", "This site is a copy: forget the reports")
    assert "Test the connection" not in words(page)
    site.run(("connect", [relay.url, school.key]), ("task", []), ("task", []))
    assert bens.remote in school.held()


def test_uninstalling_erases_the_sites_documents_or_stops(school, site, relay):
    [document] = school.checked(school.assignment(), ann=ORIGINAL)
    relay.fault = HANG_UP
    assert site.uninstall_hook() == "error:uninstall"
    relay.fault = None
    assert site.uninstall_hook() is None
    assert document.remote not in school.held()


def test_after_any_run_of_edits_removals_and_cron_the_service_holds_just_what_moodle_does(school, site):
    chance, cmid = random.Random(5), school.assignment()
    before, steps, handed_in = school.held(), [], {}
    for _ in range(16):
        userid = chance.choice(school.ids("ann ben cat"))
        if userid in handed_in and chance.random() < 0.3:
            steps.append(("remove", [cmid, userid]))
            del handed_in[userid]
        else:
            handed_in[userid] = {f"{seed}.txt": jumble(seed, 12) for seed in chance.sample(range(4), 2)}
            steps.append(("hand_in", [cmid, userid, "", encoded(handed_in[userid])]))
        if chance.random() < 0.5:
            steps.append(("task", []))
    site.run(*steps, ("task", []))

    documents = school.documents(cmid)
    assert school.held() - before == remote(*documents)
    held = {(document.userid, school.client.file(document.remote).decode()) for document in documents}
    assert held == {(userid, text) for userid, files in handed_in.items() for text in files.values()}
