import sqlite3
from contextlib import closing

from bgv.states import State
from tests.live import Server
from tests.production.journeys import pay


def test_a_server_killed_after_payment_finishes_the_verification_once(tmp_path):
    with Server(tmp_path) as server:
        asha = pay(server)
        server.kill()

        server.start()
        asha.waits_for(State.REPORT_READY)

    assert sum("₹499 received" in message["text"] for message in asha.messages) == 1
    with closing(sqlite3.connect(server.data_dir / "vouchdesk.sqlite3")) as database:
        counts = [database.execute(f"SELECT count(*) FROM bgv_{name}").fetchone()[0] for name in ("receipt", "order")]
    assert counts == [1, 1]
