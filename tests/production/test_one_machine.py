"""Operating the default mode: backups, a full disk, logs and metrics."""

import json
import resource
import shutil
import sqlite3
import tarfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import requests

from tests.bgv.journey import IDENTITY
from tests.live import RemotePerson
from tests.processes import Server, eventually
from tests.production.journeys import card_picture, onboard, send_card, upload_card, verify


def query(server, sql):
    with closing(sqlite3.connect(server.data_dir / "vouchdesk.sqlite3")) as database:
        return database.execute(sql).fetchall()


def test_a_backup_made_while_people_work_is_restored_with_its_keys_and_opens_a_document(tmp_path):
    archive = tmp_path / "backup.tar.gz"
    with Server(tmp_path / "old") as old, ThreadPoolExecutor() as pool:
        person = upload_card(old)
        picture = card_picture(person)
        backup = pool.submit(old.manage, "backup", archive)
        while not backup.done():
            upload_card(old)
    assert f"Keep a copy of {old.data_dir / 'secrets.env'} apart" in backup.result().stdout, backup.result().stderr
    with tarfile.open(archive) as contents:
        assert {name.split("/")[0] for name in contents.getnames()} == {"vouchdesk.sqlite3", "files"}
    assert "already has a database" in old.manage("restore", archive).stderr

    new = person.server = Server(tmp_path / "new")
    assert "the keys differ" in new.manage("restore", archive).stderr
    assert "other ENCRYPTION_KEYS" in new.refusal()
    shutil.copy(old.data_dir / "secrets.env", new.data_dir)
    with new:
        assert card_picture(person) == picture
        assert person.form("identity")["pan"] == IDENTITY["pan"]
        eventually(lambda: query(new, "SELECT DISTINCT status FROM bgv_document") == [("screened",)])
    assert query(new, "PRAGMA integrity_check") == [("ok",)]


def test_restoring_something_else_leaves_no_database(tmp_path):
    server = Server(tmp_path)
    assert "Could not restore" in server.manage("restore", __file__).stderr
    assert [path.name for path in server.data_dir.iterdir()] == ["secrets.env"]


def test_a_second_server_on_the_same_folder_is_refused(server, tmp_path):
    same = {name: server.environment[name] for name in ("DATA_DIR", "DATABASE_URL")}
    assert "already running" in Server(tmp_path, **same).refusal()


def test_a_full_disk_gives_an_error_and_loses_nothing_that_was_acknowledged(tmp_path):
    with Server(tmp_path) as server:
        asha, candidate = RemotePerson(server, "onboarding"), RemotePerson(server, "bgv")
        files_before = set(server.data_dir.glob("files/*/*"))
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (2**20, resource.RLIM_INFINITY))

        assert send_card(candidate, b"%PDF-1.7" + bytes(2**21)).status_code == 503
        assert set(server.data_dir.glob("files/*/*")) == files_before
        answers = {str(n): asha.sends(client_id=str(n), text="help " * 700).status_code for n in range(45)}
        assert 503 in answers.values()
        assert set(answers.values()) <= {200, 503}

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert onboard(server).state == "COMPLETED"
        stored = {message["client_id"] for message in asha.looks().messages} - {None}
        assert stored == {client_id for client_id, status in answers.items() if status == 200}
    assert query(server, "PRAGMA integrity_check") == [("ok",)]


def test_logs_are_json_with_ids_and_nothing_personal_and_metrics_need_their_token(tmp_path):
    with Server(tmp_path, LOG_FORMAT="json", LOG_REQUESTS="true", METRICS_TOKEN="let-me-in") as server:
        founder, candidate = onboard(server), verify(server)
        request_id = founder.sends(text="status").headers["X-Request-ID"]
        requests.get(f"{server.url}/sign-in/a-secret-token/?q=Ilakkiya")
        with founder.listens() as events:
            next(events)
            assert requests.get(f"{server.url}/metrics").status_code == 404
            metrics = requests.get(f"{server.url}/metrics", headers={"Authorization": "Bearer let-me-in"}).text

    log = server.log.read_text()
    lines = [json.loads(line) for line in log.splitlines() if line.startswith("{")]
    [line] = [line for line in lines if line.get("request_id") == request_id]
    assert (line["conversation_id"], line["status"]) == (founder.id, 200)
    for private in (
        "asha",
        "ilakkiya",
        "8123456789",
        "a-secret-token",
        founder.token,
        candidate.token,
        IDENTITY["pan"],
    ):
        assert private.lower() not in (log + metrics).lower()
    assert "vouchdesk_open_streams 1.0" in metrics
    assert 'vouchdesk_jobs{status="failed"} 0.0' in metrics


def test_what_any_command_writes_is_for_its_owner_alone(tmp_path):
    server = Server(tmp_path)
    for command in (["migrate"], ["dumpdata", "--output", tmp_path / "dump.json"]):
        assert server.manage(*command).returncode == 0
    for path in (server.data_dir / "vouchdesk.sqlite3", tmp_path / "dump.json"):
        assert path.stat().st_mode & 0o077 == 0
