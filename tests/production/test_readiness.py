import resource

import psycopg
import requests

from tests.processes import Server


def test_a_server_that_cannot_write_to_its_disk_is_not_ready_until_it_can(tmp_path):
    with Server(tmp_path) as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        full = requests.get(f"{server.url}/readyz")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert (full.status_code, full.json()["disk"]) == (503, False)
        assert requests.get(f"{server.url}/readyz").status_code == 200


def test_a_database_that_takes_no_writes_is_not_ready(tmp_path, postgresql):
    url = postgresql.new_database()
    with Server(tmp_path, DATABASE_URL=url) as server:
        with psycopg.connect(url, autocommit=True) as database:
            database.execute(f"ALTER DATABASE {database.info.dbname} SET default_transaction_read_only = on")
        postgresql.kill()
        postgresql.start()
        assert requests.get(f"{server.url}/healthz").status_code == 200
        assert requests.get(f"{server.url}/readyz").json()["database"] is False
