import sqlite3
from contextlib import closing

import requests

from bgv.states import State
from tests.bgv.journey import EMAIL, IDENTITY, damaged_picture
from tests.live import PATIENCE_S, RemotePerson, Server


def test_a_server_killed_after_payment_finishes_the_verification_once(tmp_path):
    with Server(tmp_path) as server:
        asha = RemotePerson(server, "bgv")
        asha.submits("pan_upload_modal", files={"file": damaged_picture()}, consent="on", is_own_card="on")
        asha.waits_to_hear("type the details").presses("Type the details").submits("identity", **IDENTITY, email=EMAIL)
        asha.says(asha.heard[-6:]).presses("Use sample details").waits_for(State.AWAITING_PAYMENT)

        browser, pay_page = requests.Session(), asha.link("Pay Now")
        token = {"csrfmiddlewaretoken": browser.get(pay_page, timeout=PATIENCE_S).cookies["csrftoken"]}
        assert browser.post(pay_page, token, allow_redirects=False, timeout=PATIENCE_S).status_code == 302
        server.kill()

        server.start()
        asha.waits_for(State.REPORT_READY)

    assert sum("₹499 received" in message["text"] for message in asha.messages) == 1
    with closing(sqlite3.connect(server.data_dir / "vouchdesk.sqlite3")) as database:
        counts = [database.execute(f"SELECT count(*) FROM bgv_{name}").fetchone()[0] for name in ("receipt", "order")]
    assert counts == [1, 1]
