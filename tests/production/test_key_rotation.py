"""`rotate_keys` next to processes that have, and have not, been restarted."""

import signal

import pytest
import requests
from cryptography.fernet import Fernet

from tests.bgv.journey import IDENTITY
from tests.live import RemotePerson
from tests.processes import Server, Worker
from tests.production.journeys import card_picture, upload_card
from tests.services import S3

OLD, NEW = Fernet.generate_key().decode(), Fernet.generate_key().decode()
OLD_KEYS = {"ENCRYPTION_KEYS": OLD, "SECRET_KEY": "old"}
BOTH = {"ENCRYPTION_KEYS": f"{NEW},{OLD}"}


@pytest.fixture
def cluster(tmp_path, postgresql, redis):
    with S3(tmp_path) as s3:
        yield {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url, **s3.settings, **OLD_KEYS}


def is_refused(rotation):
    assert (rotation.returncode == 0) == ("You can drop" in rotation.stdout)
    return "still writes with an old key" in rotation.stderr


def test_what_is_written_before_the_restart_is_not_lost_with_the_old_key(tmp_path):
    with Server(tmp_path, **OLD_KEYS) as server:
        server.environment |= BOTH
        assert is_refused(server.manage("rotate_keys"))
        person = upload_card(server)
        picture = card_picture(person)
    with server:
        assert "You can drop" in server.manage("rotate_keys").stdout
    server.environment["ENCRYPTION_KEYS"] = NEW
    with server:
        assert (card_picture(person), person.form("identity")["pan"]) == (picture, IDENTITY["pan"])


@pytest.mark.parametrize(
    "change", [BOTH, {"SECRET_KEY": "new", "OLD_SECRET_KEYS": "old"}], ids=["encryption", "secret"]
)
def test_one_forgotten_worker_on_another_machine_holds_up_the_rotation(tmp_path, cluster, change):
    server = Server(tmp_path / "web", **cluster | change, SERVE_JOBS="false")
    with Worker(tmp_path / "worker", "default", **cluster) as worker, server:
        assert is_refused(server.manage("rotate_keys"))
        worker.kill()
        assert "You can drop" in server.manage("rotate_keys").stdout


@pytest.fixture
def forgotten(tmp_path, cluster, postgresql):
    """A server with the old key, whose connections and locks have gone with a restart of PostgreSQL."""
    with Server(tmp_path, **cluster, SERVE_JOBS="false") as server:
        server.person = RemotePerson(server, "onboarding")
        server.process.send_signal(signal.SIGSTOP)
        postgresql.kill()
        postgresql.start()
        server.environment |= BOTH
        yield server


def test_a_process_that_has_reconnected_is_seen_again(forgotten):
    forgotten.process.send_signal(signal.SIGCONT)
    assert requests.get(f"{forgotten.url}/healthz").ok
    assert is_refused(forgotten.manage("rotate_keys"))


def test_a_process_that_was_cut_off_during_the_rotation_can_write_no_more(forgotten):
    assert "You can drop" in forgotten.manage("rotate_keys").stdout
    forgotten.process.send_signal(signal.SIGCONT)
    assert {forgotten.person.sends(text="Asha").status_code for _ in range(12)} == {503}
    assert requests.get(f"{forgotten.url}/healthz").status_code == 503
    assert "Restart it with the new keys" in forgotten.log.read_text()
