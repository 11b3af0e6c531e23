"""Backing up, restoring and moving an archive."""

import pytest
from sqlalchemy import select

from retold.archive.backup import back_up, move, restore
from retold.archive.keys import add_key
from retold.archive.postgres import Postgres
from retold.archive.sqlite import Sqlite
from retold.archive.tables import Base
from retold.detection.match import Dismissal
from retold.errors import RetoldError
from retold.service.roles import WORKER_ROLES
from retold.service.store import connect, open_store
from tests.service.bench import Bench
from tests.service.essays import BEES, BREAD, CANALS
from tests.service.running import PATIENCE, Service, configured, eventually, is_running, retold, sql


def rows(database):
    with database.read() as session:
        return {
            name: session.execute(select(table).order_by(*table.primary_key)).all()
            for name, table in Base.metadata.tables.items()
        }


def test_a_backup_made_while_running_is_restored_and_encoded_anew_for_another_model(
    service, client, new_store, tmp_path
):
    backup, folder, tenant, store = tmp_path / "backup", tmp_path / "data", client.info().tenant, new_store()
    client.put_document("old", "class", BEES)
    client.wait("class", PATIENCE)
    report = client.report("old")
    assert retold("backup", backup, **service.variables).returncode == 0
    assert backup.stat().st_mode & 0o077 == 0
    client.put_document("too-late", "class", CANALS)
    cursor = list(client.changes())[-1].sequence
    assert "Stop it first" in retold("restore", backup, "--replace", **service.variables).stderr
    assert retold("restore", backup, "--data-dir", folder, **store).returncode == 0
    with connect(configured(folder, store)) as database:
        sql(database, f"DELETE FROM tenants WHERE id <> '{tenant}'")
        # As another model would have left them. Using these would fail.
        sql(database, "UPDATE vectors SET fingerprint = 'other', data = substr(data, 1, 1)")
        sql(database, "UPDATE codes SET data = substr(data, 1, 1)")
        sql(database, "UPDATE documents SET indexed_with = 'other'")

    with Service(folder, "--no-worker", RETOLD_WEB_PROCESSES="1", **store) as restored:
        worker = Service(folder, command="worker", **store)
        try:
            again = restored.client(tenant)
            assert "retold_" not in restored.output
            assert again.report("old") == report
            assert [change.id for change in again.changes(cursor)] == ["old"]
            again.put_collection("next")
            again.put_document("new", "next", BEES)
            eventually(lambda: again.document("new").level == "high")
        finally:
            pids = [worker.pid(role) for role in WORKER_ROLES]
            worker.process.kill()
            worker.stop()
        eventually(lambda: not any(map(is_running, pids)))
        assert "ERROR" not in worker.log


def test_a_restore_overwrites_an_archive_only_if_told_to_and_only_with_a_sound_backup(new_store, sqlite, tmp_path):
    sound, bad, configuration = tmp_path / "sound", tmp_path / "bad", configured(tmp_path / "data", new_store())
    with sqlite.write() as session:
        add_key(session, "backed-up")
    back_up(sqlite, sound)
    with open_store(configuration) as database, database.write() as session:
        add_key(session, "precious")
    with connect(configuration) as database:
        target = database.folder if isinstance(database, Sqlite) else database
        with pytest.raises(RetoldError, match="--replace"):
            restore(sound, target, replace=False)
        for content in (b"", b"not a database" * 100, sound.read_bytes()[:10_000]):
            bad.write_bytes(content)
            with pytest.raises(RetoldError, match="cannot be restored"):
                restore(bad, target, replace=True)
        assert sql(database, "SELECT id FROM tenants") == [("precious",)]
        database.engine.dispose()
        eventually(lambda: _restored(sound, target))
        assert sql(database, "SELECT id FROM tenants") == [("backed-up",)]


def _restored(backup, target):
    """PostgreSQL takes a moment to notice that a connection has closed."""
    try:
        restore(backup, target, replace=True)
    except RetoldError as error:
        assert error.code == "database_in_use"
        return False
    return True


def test_an_archive_moves_to_postgresql_whole_and_goes_on_there(servers, checker, tmp_path):
    folder, url = tmp_path / "data", servers.new_store()["RETOLD_DATABASE_URL"]
    with open_store(configured(folder, {})) as source:
        bench = Bench(source, checker)
        bench.put("a", f"{BEES} {CANALS}")
        bench.put("b", BEES)
        bench.work()
        bench.dismiss("a", [Dismissal(source="b")])
        bench.put("waiting", BREAD)
        before = rows(source)
        with Postgres(url) as target, pytest.raises(RetoldError, match="Stop it first"):
            move(folder, target)

    assert "Moved 3 documents" in retold("move", url, "--data-dir", folder).stdout
    with Sqlite(folder) as source, Postgres(url) as target:
        assert rows(source) == rows(target) == before
        with pytest.raises(RetoldError, match="has an archive already"):
            move(folder, target)
        bench = Bench(target, checker)
        bench.configure("next")
        bench.put("c", CANALS, "next")
        bench.work()
        assert (bench.sources("c"), bench.sources("a"), bench.row("waiting").state) == ({"a"}, {"c"}, "done")
