"""Two web processes and two workers, each with its own DATA_DIR, on PostgreSQL, Redis, S3 and SMTP."""

import signal
from contextlib import ExitStack
from copy import copy
from types import SimpleNamespace

import psycopg
import pytest
import requests
from cryptography.fernet import Fernet

from tests.bgv.journey import EMAIL
from tests.live import RemotePerson
from tests.processes import PATIENCE_S, Server, Worker, eventually, free_port
from tests.production.journeys import card_picture, fetch, onboard, send_card, upload_card, verify
from tests.standins.smtp import MailServer


@pytest.fixture(scope="module")
def site(tmp_path_factory, shared):
    folder = tmp_path_factory.mktemp("site")
    with ExitStack() as stack:
        mail = stack.enter_context(MailServer())
        settings = shared | {"EMAIL_URL": mail.url, "RATE_LIMIT_SCALE": "1", "SANDBOX": "true"}
        first, second = (Server(folder / name, **settings, SERVE_JOBS="false") for name in ("first", "second"))
        jobs = Worker(folder / "jobs", "default,research", **settings, PUBLIC_URL=first.url)
        reader = Worker(folder / "reader", "documents", **settings)
        for process in (first, second, jobs, reader):  # all at once, on an empty database
            stack.push(process.launch())
        for process in (first, second, jobs, reader):
            process.wait_until_ready()
        yield SimpleNamespace(first=first, second=second, jobs=jobs, reader=reader, mail=mail)


def through(server, person):
    twin = copy(person)
    twin.server = server
    return twin


def query(shared, sql):
    with psycopg.connect(shared["DATABASE_URL"]) as connection:
        return connection.execute(sql).fetchall()


def test_processes_that_start_together_make_one_administrator(site):
    assert (site.first.log.read_text() + site.second.log.read_text()).count("password:") == 1


def test_both_journeys_finish_and_the_email_goes_by_smtp(site):
    assert onboard(site.second).state == "COMPLETED"
    person = verify(site.first)
    assert fetch(through(site.second, person), f"/c/{person.id}/report.pdf").content.startswith(b"%PDF")
    eventually(lambda: any("report" in text for text in site.mail.texts_for(EMAIL)))


def test_a_card_is_encrypted_in_the_bucket_and_any_machine_can_show_it(site, s3):
    picture = card_picture(through(site.second, upload_card(site.first)))
    assert picture.startswith(b"\xff\xd8")
    assert {file.read_bytes()[:5] for file in s3.bucket.glob("*/*")} == {b"gAAAA"}
    assert not (site.first.data_dir / "files").exists()


def test_a_stream_is_woken_by_another_process_also_after_redis_restarts(site, redis):
    asha = RemotePerson(site.first, "onboarding")
    url = f"{site.second.url}{asha.url}events/?after={asha.messages[-1]['seq']}"
    with requests.get(url, headers=asha.headers, stream=True, timeout=15) as stream:  # sooner than a keep-alive
        chunks = stream.iter_content(None)

        def arrives(text):
            asha.says(text)
            return any(text.encode() in chunk for chunk in chunks)

        assert arrives("Asha")
        redis.kill()
        assert asha.says("Rao").details["last_name"] == "Rao"
        assert requests.get(f"{site.first.url}/readyz").json() == {"database": True, "cache": False, "storage": True}
        redis.start()
        assert any(b"Rao" in chunk for chunk in chunks)
        assert arrives("asha@mail.example")
    assert onboard(site.first).state == "COMPLETED"


def test_a_database_that_is_down_gives_503_and_nothing_needs_restarting(site, postgresql):
    asha = RemotePerson(site.first, "onboarding")
    postgresql.kill()
    refused, health = asha.sends(text="Asha"), requests.get(f"{site.first.url}/healthz")
    postgresql.start()
    assert (refused.status_code, health.status_code) == (503, 503)
    assert asha.says("Asha").details["first_name"] == "Asha"
    assert onboard(site.first).state == "COMPLETED"


def test_storage_that_is_down_gives_503(site, s3):
    person = RemotePerson(site.first, "bgv")
    s3.kill()
    refused, readiness = send_card(person), requests.get(f"{site.first.url}/readyz")
    s3.start()
    assert (refused.status_code, readiness.status_code) == (503, 503)
    assert requests.get(f"{site.first.url}/readyz").status_code == 200


def test_a_rate_limit_is_shared_between_processes(site):
    def is_refused_at_61_messages_to_each():
        asha = RemotePerson(site.first)
        return any(twin.sends(text="status").status_code == 429 for twin in [asha, through(site.second, asha)] * 61)

    eventually(is_refused_at_61_messages_to_each)  # the count begins again at a full minute


def test_periodic_work_runs_once_for_all_the_workers(site, shared):
    sql = "SELECT count(*), count(DISTINCT key) FROM core_job WHERE name = 'bgv.sweep_uploads' AND status = 'done'"
    eventually(lambda: query(shared, sql) != [(0, 0)])
    assert query(shared, sql) in ([(1, 1)], [(2, 2)])  # the hour may have turned


def test_a_worker_stops_cleanly_and_its_queue_waits_for_it(site):
    site.reader.process.send_signal(signal.SIGTERM)
    assert site.reader.process.wait(PATIENCE_S) == 0
    person = RemotePerson(site.first, "bgv")
    send_card(person)
    assert onboard(site.first).state == "COMPLETED"
    assert person.looks().state == "PAN_UPLOAD_REQUESTED"
    site.reader.start()
    person.waits_for("PAN_UPLOADED")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"SECRET_KEY": None, "ENCRYPTION_KEYS": None}, "other ENCRYPTION_KEYS"),
        ({"SECRET_KEY": None}, "another SECRET_KEY"),
        ({"ENCRYPTION_KEYS": "a password"}, "ENCRYPTION_KEYS must be"),
        ({"S3_BUCKET": None}, "same S3_BUCKET"),
        ({"AWS_SECRET_ACCESS_KEY": "wrong"}, "S3_BUCKET cannot be used"),
        ({"DATABASE_URL": None}, "set DATABASE_URL too"),
        ({"REDIS_URL": None, "SERVE_JOBS": "false"}, "they need REDIS_URL"),
        ({"TRUSTED_PROXIES": "*"}, "must name your proxies"),
        ({"PUBLIC_URL": "verify.example.com"}, "PUBLIC_URL must be"),
    ],
)
def test_a_machine_that_could_not_work_with_the_others_is_refused(site, shared, tmp_path, changes, reason):
    settings = {name: value for name, value in (shared | changes).items() if value}
    assert reason in Server(tmp_path, **settings).refusal()


def test_a_process_without_redis_must_be_the_only_one(site, shared, tmp_path):
    with Server(tmp_path / "peer", **shared, SERVE_JOBS="false"):
        assert "already running" in Server(tmp_path, **shared | {"REDIS_URL": ""}).refusal()


def test_a_worker_is_refused_in_the_same_way(site, shared, tmp_path):
    other_key = {"ENCRYPTION_KEYS": Fernet.generate_key().decode()}
    assert "other ENCRYPTION_KEYS" in Worker(tmp_path / "a", "default", **shared | other_key).refusal()
    assert "needs REDIS_URL" in Worker(tmp_path / "b", "default").refusal()


def test_a_database_that_cannot_be_reached_is_named_at_start(tmp_path):
    nowhere = f"postgres://vouchdesk@127.0.0.1:{free_port()}/vouchdesk"
    assert "Connection refused" in Server(tmp_path, DATABASE_URL=nowhere).refusal()
