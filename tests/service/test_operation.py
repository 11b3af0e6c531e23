import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from retold.archive.keys import add_key
from retold.archive.sqlite import Sqlite
from retold.client import ServiceError
from retold.service.api.app import create_app
from retold.service.api.pdf_turns import pdf_turn
from retold.service.configuration import Configuration
from retold.settings import Settings
from tests.service.bench import Bench
from tests.service.deadline import deadline_night
from tests.service.essays import BEES, CANALS, jumble
from tests.service.running import PATIENCE, Service, eventually, is_running, retold, sql


def children(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for path in lists for child in path.read_text().split()]


def test_nothing_is_lost_when_the_web_process_and_the_worker_are_killed(service):
    assert deadline_night(service, essays=16, clients=4, kills=1, classes=2, patience=PATIENCE)


def test_a_file_that_stalls_and_crashes_the_extractor_fails_alone(service, client):
    page = f"<p>{BEES}</p>".encode()
    client.put_document("first", "class", page, suffix=".html")
    client.wait("class", PATIENCE)
    extractors = children(service.pid("clerk"))
    for pid in extractors:
        os.kill(pid, signal.SIGSTOP)
    client.put_document("poison", "class", page, suffix=".html")
    eventually(lambda: client.document("poison").state == "checking")
    client.put_document("innocent", "class", CANALS)
    eventually(lambda: client.document("innocent").state == "done")
    for pid in extractors:
        os.kill(pid, signal.SIGKILL)
    client.wait("class", PATIENCE)
    assert client.document("poison").error.code == "crashed"
    client.check("poison")
    assert client.wait("class", PATIENCE).documents.done == 3


def test_settings_apply_and_essays_are_checked_while_the_slow_lane_is_held_up(service, client):
    client.put_document("a", "class", BEES)
    client.put_document("b", "class", BEES)
    client.wait("class", PATIENCE)
    slow = service.pid("slow")
    # With the database held, it cannot be stopped in the middle of a write.
    with service.database.write() as session:
        session.connection()
        os.kill(slow, signal.SIGSTOP)
    try:
        client.put_collection("class", Settings(shortest_match=200))
        assert client.wait("class", PATIENCE).settled
        assert client.document("a").score == 0
        client.put_document("thesis", "class", jumble(0, 6000))
        client.put_document("essay", "class", CANALS)
        eventually(lambda: client.document("essay").state == "done")
        assert client.document("thesis").state != "done"
    finally:
        client.delete_collection("class")
        os.kill(slow, signal.SIGCONT)


def test_a_full_disk_refuses_uploads_and_damages_nothing(tmp_path):
    with Service(tmp_path / "data", "--no-worker", RETOLD_WEB_PROCESSES="1") as service:
        client = service.client()
        client.put_collection("class")
        (web,) = children(service.pid("web"))
        resource.prlimit(web, resource.RLIMIT_FSIZE, (1_000_000, resource.RLIM_INFINITY))
        accepted = []
        with pytest.raises(ServiceError, match="disk is full") as refusal:
            for number in range(100):
                accepted.append(client.put_document(f"d{number}", "class", jumble(number, 5000)).id)
        assert refusal.value.status == 507
        assert [change.id for change in client.changes()] == accepted != []
        resource.prlimit(web, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
        assert client.put_document("later", "class", BEES).state == "queued"
        assert client.file("d0").decode() == jumble(0, 5000)
        assert service.stop() == 0
    assert not is_running(web)
    with Sqlite(service.folder) as database:
        assert sql(database, "PRAGMA integrity_check") == [("ok",)]


def test_the_last_of_the_disk_is_kept_for_erasing(sqlite):
    with sqlite.write() as session:
        headers = {"Authorization": f"Bearer {add_key(session, 'school')}"}
    web = create_app(Configuration(reserve_mb=10**12), sqlite).test_client()
    assert web.put("/v1/collections/c", json={}, headers=headers).status_code == 200
    assert web.put("/v1/documents/d", json={"collection": "c", "text": BEES}, headers=headers).status_code == 507
    assert web.delete("/v1/collections/c", headers=headers).status_code == 204
    assert web.get("/health").json == {"worker": False, "accepting": False}


@pytest.mark.parametrize("page", ["documents/a", "collections/class"])
def test_a_pdf_that_gets_no_turn_is_told_to_try_again_and_other_pages_go_on(sqlite, checker, monkeypatch, page):
    monkeypatch.setattr("retold.service.api.pdf_turns.WAIT_SECONDS", 0)
    bench = Bench(sqlite, checker)
    bench.put("a", BEES)
    bench.work()
    with sqlite.write() as session:
        headers = {"Authorization": f"Bearer {add_key(session, 'school')}"}
    web = create_app(Configuration(), sqlite).test_client()

    def render(format):
        return web.post(f"/v1/{page}/render", json={"format": format}, headers=headers)

    with pdf_turn():
        assert {(answer.status_code, answer.json["code"]) for answer in map(render, ["pdf"] * 10)} == {(503, "busy")}
        assert render("html").status_code == 200
    assert render("pdf").data.startswith(b"%PDF")


@pytest.mark.parametrize(
    ("variables", "says"),
    [
        ({"RETOLD_DATADIR": "x"}, "Did you mean RETOLD_DATA_DIR?"),
        ({"RETOLD_WEB_PROCESSES": "many"}, "RETOLD_WEB_PROCESSES: Input should be a valid integer"),
        ({"RETOLD_DATABASE_URL": "mysql://retold:hunter2@db/retold"}, "must look like postgresql://"),
        ({"RETOLD_REDIS_URL": "hunter2@cache:6379"}, "must look like redis://"),
        ({"RETOLD_MODEL_DIR": "/dev/null/models"}, "The model cannot be stored in /dev/null/models"),
    ],
)
def test_a_bad_configuration_stops_the_service_with_its_cause(tmp_path, variables, says):
    result = retold("serve", "--data-dir", tmp_path / "data", "--port", 0, **variables)
    assert result.returncode == 1
    assert says in result.stderr
    assert "Traceback" not in result.stderr
    assert "hunter2" not in result.stderr


def test_a_port_in_use_is_named(service, tmp_path):
    assert "already in use" in retold("serve", "--data-dir", tmp_path / "data", "--port", service.port).stderr


def test_the_client_imports_neither_the_server_nor_the_encoder():
    code = "import sys, retold.client; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numba", "flask", "sqlalchemy", "onnxruntime"} & set(loaded)
