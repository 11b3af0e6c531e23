import os
import resource
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from retold.archive.backup import restore
from retold.archive.database import FILE_NAME
from retold.archive.keys import add_key
from retold.client import ServiceError
from retold.errors import RetoldError
from retold.service.api.app import create_app
from retold.service.configuration import Configuration
from retold.service.roles import WORKER_ROLES
from retold.settings import Settings
from tests.service.deadline import deadline_night
from tests.service.essays import BEES, CANALS, jumble
from tests.service.running import PATIENCE, Service, eventually, retold


def sql(folder, statement):
    with closing(sqlite3.connect(folder / FILE_NAME, timeout=PATIENCE)) as connection, connection:
        return connection.execute(statement).fetchall()


def children(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for path in lists for child in path.read_text().split()]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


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
    with closing(sqlite3.connect(service.folder / FILE_NAME, timeout=PATIENCE)) as connection:
        connection.execute("BEGIN IMMEDIATE")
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


def test_a_backup_made_while_running_is_restored_and_encoded_anew_for_another_model(service, client, tmp_path):
    backup, folder, tenant = tmp_path / "backup", tmp_path / "data", client.info().tenant
    client.put_document("old", "class", BEES)
    client.wait("class", PATIENCE)
    report = client.report("old")
    assert retold("backup", backup, "--data-dir", service.folder).returncode == 0
    assert backup.stat().st_mode & 0o077 == 0
    client.put_document("too-late", "class", CANALS)
    cursor = list(client.changes())[-1].sequence
    assert "Stop it first" in retold("restore", backup, "--replace", "--data-dir", service.folder).stderr
    assert retold("restore", backup, "--data-dir", folder).returncode == 0
    # As another model would have left them. Using these would fail.
    sql(folder, "UPDATE vectors SET fingerprint = 'other', data = x'00'")
    sql(folder, "UPDATE codes SET data = x'00'")
    sql(folder, "UPDATE documents SET indexed_with = 'other', admitted = (id = 'old')")

    with Service(folder, "--no-worker") as restored:
        again = restored.client(tenant)
        assert "retold_" not in restored.output
        assert again.report("old") == report
        assert [change.id for change in again.changes(cursor)] == ["old"]
        again.put_collection("next")
        again.put_document("new", "next", BEES)
        assert not again.info().worker
        worker = Service(folder, command="worker")
        try:
            eventually(lambda: again.document("new").level == "high")
        finally:
            pids = [worker.pid(role) for role in WORKER_ROLES]
            worker.process.kill()
            worker.stop()
        eventually(lambda: not any(map(is_running, pids)))
        assert "ERROR" not in worker.log


@pytest.mark.parametrize("content", [b"", b"not a database" * 100, None])
def test_a_bad_backup_leaves_the_archive_as_it_is(database, tmp_path, content):

    backup, folder = tmp_path / "backup", tmp_path / "other"
    database.scrub()
    backup.write_bytes(database.path.read_bytes()[:10_000] if content is None else content)
    folder.mkdir()
    (folder / FILE_NAME).write_text("precious")
    with pytest.raises(RetoldError, match="--replace"):
        restore(backup, folder, replace=False)
    with pytest.raises(RetoldError, match="cannot be restored"):
        restore(backup, folder, replace=True)
    assert (folder / FILE_NAME).read_text() == "precious"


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
    assert sql(service.folder, "PRAGMA integrity_check") == [("ok",)]


def test_the_last_of_the_disk_is_kept_for_erasing(database):

    with database.write() as session:
        headers = {"Authorization": f"Bearer {add_key(session, 'school')}"}
    web = create_app(Configuration(reserve_mb=10**12), database).test_client()
    assert web.put("/v1/collections/c", json={}, headers=headers).status_code == 200
    assert web.put("/v1/documents/d", json={"collection": "c", "text": BEES}, headers=headers).status_code == 507
    assert web.delete("/v1/collections/c", headers=headers).status_code == 204
    assert web.get("/health").json == {"worker": False, "accepting": False}


@pytest.mark.parametrize(
    ("variables", "says"),
    [
        ({"RETOLD_DATADIR": "x"}, "Did you mean RETOLD_DATA_DIR?"),
        ({"RETOLD_WEB_PROCESSES": "many"}, "RETOLD_WEB_PROCESSES: Input should be a valid integer"),
        ({"RETOLD_MODEL_DIR": "/dev/null/models"}, "The model cannot be stored in /dev/null/models"),
    ],
)
def test_a_bad_configuration_stops_the_service_with_its_cause(tmp_path, variables, says):
    result = retold("serve", "--data-dir", tmp_path / "data", "--port", 0, **variables)
    assert result.returncode == 1
    assert says in result.stderr
    assert "Traceback" not in result.stderr


def test_a_port_in_use_is_named(service, tmp_path):
    assert "already in use" in retold("serve", "--data-dir", tmp_path / "data", "--port", service.port).stderr


def test_the_client_imports_neither_the_server_nor_the_encoder():
    code = "import sys, retold.client; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numba", "flask", "sqlalchemy", "onnxruntime"} & set(loaded)
