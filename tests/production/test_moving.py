"""From SQLite to PostgreSQL and S3."""

import json
import re
import shutil
import sqlite3
from contextlib import closing

import psycopg
import pytest
from cryptography.fernet import Fernet
from django.apps import apps

from tests.bgv.journey import IDENTITY
from tests.processes import Process, Server, eventually
from tests.production.data_folder import FOLDERS, everything, with_demo
from tests.production.journeys import card_picture, fetch, onboard, upload_card, verify


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return with_demo(Server(tmp_path_factory.mktemp("demo"))).data_dir


@pytest.fixture
def site(tmp_path, demo):
    server = Server(tmp_path)
    shutil.copytree(demo, server.data_dir)
    return server


def in_sqlite(server, sql):
    with closing(sqlite3.connect(server.data_dir / "vouchdesk.sqlite3")) as database, database:
        return database.execute(sql).fetchall()


def in_postgresql(server, sql):
    with psycopg.connect(server.environment["DATABASE_URL"]) as database:
        return database.execute(sql).fetchall()


def move(server):
    moved = server.manage("move_to_postgresql")
    assert "Traceback" not in moved.stderr, moved.stderr
    return moved.stdout + moved.stderr


def test_every_row_and_file_arrives_still_encrypted_and_no_number_is_used_again(site, postgresql, s3):
    [(last_job,)] = in_sqlite(site, "DELETE FROM core_job WHERE id = (SELECT max(id) FROM core_job) RETURNING id")
    before, pans = everything(site), in_sqlite(site, "SELECT pan FROM bgv_task")
    site.environment |= {"DATABASE_URL": postgresql.new_database(), **s3.settings}

    assert "the files are in the bucket" in move(site)

    assert everything(site) == before
    assert set(in_postgresql(site, "SELECT pan FROM bgv_task")) == set(pans)
    assert {file.read_bytes()[:5] for file in s3.bucket.glob("*/*")} == {b"gAAAA"}
    assert in_postgresql(site, "SELECT nextval('core_job_id_seq')") == [(last_job + 1,)]
    assert {path.name for path in (site.data_dir / "moved").iterdir()} == {"files", "vouchdesk.sqlite3"}


def test_people_carry_on_after_the_move_and_no_slip_starts_an_empty_installation(tmp_path, postgresql):
    with Server(tmp_path) as server:
        verified, half_way = verify(server), upload_card(server)
        picture = card_picture(half_way)
        server.environment["DATABASE_URL"] = postgresql.new_database()
        assert "Stop every server" in move(server)
    assert "Run `move_to_postgresql`" in server.refusal()

    assert "The database is in PostgreSQL" in move(server)

    with server:
        assert IDENTITY["name"] in fetch(verified, verified.link("View Report")).text
        assert card_picture(half_way) == picture
        assert (verify(server).state, onboard(server).state) == ("REPORT_READY", "COMPLETED")
    del server.environment["DATABASE_URL"]
    assert "has moved to PostgreSQL" in server.refusal()

    (server.data_dir / "moved/vouchdesk.sqlite3").replace(server.data_dir / "vouchdesk.sqlite3")  # the way back
    with server:
        assert card_picture(half_way) == picture


def test_a_move_that_is_killed_leaves_sqlite_whole_and_is_finished_by_the_next(site, postgresql):
    before, url = everything(site), postgresql.new_database()
    site.environment["DATABASE_URL"] = url
    site.manage("migrate")
    mover = Process(site.folder, "move", [*site.manage_command, "move_to_postgresql"], **site.environment)
    with psycopg.connect(url) as blocker:
        blocker.execute("SELECT nextval('core_job_id_seq')")
        blocker.execute("ALTER SEQUENCE core_job_id_seq CACHE 1")  # holds the move up after its last row
        mover.launch()
        waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE '%setval%'"
        eventually(lambda: in_postgresql(site, waiting), mover.log.read_text)
        mover.kill()
    eventually(lambda: not in_postgresql(site, "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"))
    assert "Run `move_to_postgresql`" in site.refusal()

    assert "The database is in PostgreSQL" in move(site)
    assert everything(site) == before

    (site.data_dir / "moved/vouchdesk.sqlite3").rename(site.data_dir / "vouchdesk.sqlite3")  # killed after the commit
    in_postgresql(site, "DELETE FROM core_job RETURNING id")
    assert "The database is in PostgreSQL" in move(site)
    assert in_postgresql(site, "SELECT id FROM core_job") == []


def test_other_keys_and_values_that_postgresql_cannot_hold_move_nothing(site, postgresql):
    site.environment |= {"DATABASE_URL": postgresql.new_database(), "ENCRYPTION_KEYS": Fernet.generate_key().decode()}
    assert "ENCRYPTION_KEYS" in move(site)
    del site.environment["ENCRYPTION_KEYS"]
    in_sqlite(site, f"UPDATE core_user SET first_name = '{'Asha' * 50}' WHERE id = 1")
    said = move(site)
    assert ("core_user, line 1, column first_name: value too long" in said, "Asha" in said) == (True, False)
    assert in_postgresql(site, "SELECT 1 FROM chat_conversation") == []
    assert not (site.data_dir / "moved").exists()


def test_another_installation_is_not_overwritten(site, postgresql, tmp_path):
    site.environment["DATABASE_URL"] = url = postgresql.new_database()
    with Server(tmp_path / "other", DATABASE_URL=url):
        assert "Stop every server" in move(site)
        assert "already running" in Server(tmp_path / "second", DATABASE_URL=url).refusal()
    assert "holds another installation" in move(site)


@pytest.mark.parametrize("folder", sorted(FOLDERS.iterdir()), ids=lambda folder: folder.name)
def test_a_data_folder_from_each_version_moves(folder, tmp_path, postgresql):
    server = Server(tmp_path, DATABASE_URL=postgresql.new_database())
    shutil.unpack_archive(folder / "backup.tar.gz", server.data_dir, filter="data")
    shutil.copyfile(folder / "throwaway-keys.env", server.data_dir / "secrets.env")
    [(messages,)] = in_sqlite(server, "SELECT count(*) FROM chat_message")
    assert "The database is in PostgreSQL" in move(server)
    rows, _ = everything(server)
    assert len(rows["chat.Message"]) == messages
    assert IDENTITY["pan"] in {task["pan"] for task in rows["bgv.Task"]}


def test_dumpdata_keeps_secrets_encrypted_and_loaddata_brings_them_back(site, tmp_path):
    dumped = site.manage("dumpdata", "--output", dump := tmp_path / "dump.json")
    assert dumped.returncode == 0, dumped.stderr
    before, _ = everything(site)
    secrets = {task[name] for task in before["bgv.Task"] for name in ("pan", "birth_date")} - {None}
    assert secrets
    assert [secret for secret in secrets if secret in dump.read_text()] == []

    fresh = Server(tmp_path / "fresh")
    shutil.copytree(site.data_dir, fresh.data_dir, ignore=shutil.ignore_patterns("*.sqlite3*"))
    fresh.manage("migrate")
    loaded = fresh.manage("loaddata", dump)
    assert loaded.returncode == 0, loaded.stderr
    assert to_the_second(everything(fresh)[0]) == to_the_second(before)


def test_loaddata_refuses_a_dump_whose_secrets_are_in_clear(site, tmp_path):
    [task, *_] = json.loads(site.manage("dumpdata", "bgv.Task").stdout)
    task["fields"]["claims"] = "{'address': 'Pune'}"
    (tmp_path / "dump.json").write_text(json.dumps([task]))
    before = everything(site)
    assert site.manage("loaddata", tmp_path / "dump.json").returncode != 0
    assert everything(site) == before


def to_the_second(rows):
    """Django's JSON rounds times, and numbers many-to-many rows afresh."""
    kept = {name: table for name, table in rows.items() if "_" not in name}
    return json.loads(re.sub(r"(:\d\d)\.\d+\+", r"\1+", json.dumps(kept)))


def test_no_column_holds_a_duration():
    """SQLite counts it in microseconds, which PostgreSQL would read as seconds."""
    kinds = {field.get_internal_type() for model in apps.get_models() for field in model._meta.fields}
    assert "DurationField" not in kinds
