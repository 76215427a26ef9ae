"""Real servers go back to a backup, as an operator would take them, after someone has paid and been checked."""

import subprocess

import pytest
from cryptography.fernet import Fernet

from tests.bgv.journey import EMAIL, IDENTITY
from tests.processes import Server
from tests.production.journeys import fetch, upload_card
from tests.services import program
from tests.standins import cashfree, razorpay


@pytest.fixture
def gateway():
    with razorpay.RazorpayStandIn() as stand_in:
        yield stand_in


@pytest.fixture
def pan_lite():
    with cashfree.CashfreeStandIn() as stand_in:
        yield stand_in


@pytest.fixture
def environment(gateway, pan_lite):
    return {
        "SECRET_KEY": "a-key-for-this-test-" * 3,
        "ENCRYPTION_KEYS": Fernet.generate_key().decode(),
        "SANDBOX": "true",
        "RAZORPAY_KEY_ID": razorpay.TEST_KEY_ID,
        "RAZORPAY_KEY_SECRET": razorpay.KEY_SECRET,
        "RAZORPAY_BASE_URL": gateway.url,
        "PAN_PROVIDER": "cashfree",
        "CASHFREE_TEST": "true",
        "CASHFREE_CLIENT_ID": cashfree.CLIENT_ID,
        "CASHFREE_CLIENT_SECRET": cashfree.CLIENT_SECRET,
        "CASHFREE_BASE_URL": pan_lite.url,
    }


def manage(server, *arguments):
    result = server.manage(*arguments)
    assert result.returncode == 0, result.stderr


def pays_after_a_backup(server, gateway, back_up):
    with server:
        person = upload_card(server).submits("identity", **IDENTITY, email=EMAIL)
        person.says(person.heard[-6:])
        back_up()
        person.presses("Use sample details").waits_for("AWAITING_PAYMENT")
        gateway.pay(gateway.last_link_id)
        query = gateway.return_query(gateway.last_link_id)
        assert person.request("GET", "/payments/return/", params=query).ok
        assert person.waits_for("REPORT_READY").link("Receipt TEST-000001")
    return person


def is_not_charged_or_checked_again(server, person, gateway, pan_lite):
    with server:
        person.waits_until(lambda answer: any("₹499 received" in each["text"] for each in answer["messages"]))
        person.join(person.id, person.token).presses("Use sample details").waits_for("ERROR")
        page = fetch(person, f"/c/{person.id}/").text
    assert ("Receipt TEST-" in page, "TEST-000001" in page) == (True, False)
    assert (len(gateway.links), len(pan_lite.billed)) == (1, 1)


def test_restore_on_one_machine(tmp_path, environment, gateway, pan_lite):
    server, archive = Server(tmp_path, **environment), tmp_path / "backup.tar.gz"
    person = pays_after_a_backup(server, gateway, lambda: manage(server, "backup", archive))

    server.data_dir.rename(tmp_path / "broken")
    manage(server, "restore", archive)
    is_not_charged_or_checked_again(server, person, gateway, pan_lite)


def test_postgresql_restored_with_its_own_tools(tmp_path, environment, gateway, pan_lite, postgresql):
    url, dump = postgresql.new_database(), tmp_path / "dump"
    server = Server(tmp_path, DATABASE_URL=url, **environment)

    def run(tool, *arguments):
        subprocess.run([program(tool, "PostgreSQL"), "--dbname", url, *arguments], check=True)

    person = pays_after_a_backup(server, gateway, lambda: run("pg_dump", "--format=custom", "--file", dump))

    run("pg_restore", "--clean", dump)
    manage(server, "after_restore")
    is_not_charged_or_checked_again(server, person, gateway, pan_lite)
