"""`make test-live` itself, with its keys pointing at the stand-ins and every other address still blocked."""

import os
import subprocess
import sys

import pytest

from tests.contracts.test_cashfree import fill_like_the_sandbox
from tests.contracts.test_gemini import answer_like_gemini
from tests.processes import ROOT
from tests.standins import cashfree, gemini, razorpay
from tests.standins.smtp import MailServer


class Operator:
    """Has a key for every service in .env, and data of their own."""

    def __init__(self, folder, google, gateway, records, mail):
        self.folder, self.google, self.gateway, self.records, self.mail = folder, google, gateway, records, mail
        self.settings = {
            "GEMINI_API_KEY": gemini.API_KEY,
            "GOOGLE_GEMINI_BASE_URL": google.url,
            "RAZORPAY_KEY_ID": razorpay.TEST_KEY_ID,
            "RAZORPAY_KEY_SECRET": razorpay.KEY_SECRET,
            "RAZORPAY_BASE_URL": gateway.url,
            "CASHFREE_CLIENT_ID": cashfree.CLIENT_ID,
            "CASHFREE_CLIENT_SECRET": cashfree.CLIENT_SECRET,
            "CASHFREE_BASE_URL": records.url,
            "CASHFREE_TEST": "true",
            "CASHFREE_EMPLOYMENT": "true",
            "EMAIL_URL": mail.url,
            "SUPPORT_EMAIL": "support@operator.example",
            "DATA_DIR": str(folder / "data"),
            "DATABASE_URL": "postgres://vouchdesk@127.0.0.1:1/vouchdesk",  # using either would fail the run
            "REDIS_URL": "redis://127.0.0.1:1/0",
        }
        (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in self.settings.items()))

    def runs_live_tests(self, *options, **environment):
        live = ["--ds=tests.contracts.settings", ROOT / "tests/contracts"]
        command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *options, *live]
        environment |= {"PYTHONPATH": str(ROOT), "HOME": os.environ["HOME"]}
        run = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True)
        return run.returncode, run.stdout + run.stderr

    @property
    def calls(self):
        return self.google.requests + self.gateway.requests + self.records.requests + self.mail.received


@pytest.fixture
def operator(tmp_path):
    with (
        gemini.GeminiStandIn() as google,
        razorpay.RazorpayStandIn() as gateway,
        cashfree.CashfreeStandIn() as records,
        MailServer() as mail,
    ):
        answer_like_gemini(google)
        fill_like_the_sandbox(records)
        yield Operator(tmp_path, google, gateway, records, mail)


def test_every_service_is_tried_and_only_a_cancelled_link_and_one_email_are_left(operator):
    status, output = operator.runs_live_tests("--no-skips")
    assert status == 0, output
    assert operator.google.requests
    assert operator.records.billed
    assert [link["status"] for link in operator.gateway.links.values()] == ["cancelled"]
    assert [email["To"] for email in operator.mail.received] == ["support@operator.example"]
    assert [path.name for path in operator.folder.iterdir()] == [".env"]


def test_a_service_with_no_key_is_skipped_by_name(operator):
    keys = ["GEMINI_API_KEY", "RAZORPAY_KEY_ID", "CASHFREE_CLIENT_ID", "SUPPORT_EMAIL"]
    status, output = operator.runs_live_tests(**dict.fromkeys(keys, ""))
    assert (status, operator.calls) == (0, []), output
    assert [key for key in keys if f"Not tried. Set {key}." not in output] == []


@pytest.mark.parametrize(
    ("live", "refusal"),
    [
        ({"RAZORPAY_KEY_ID": razorpay.LIVE_KEY_ID}, "not a test key"),
        ({"CASHFREE_TEST": "false"}, "not its sandbox's"),
        ({"CASHFREE_CLIENT_SECRET": "cfsk_ma_prod_stand_in"}, "not its sandbox's"),
    ],
)
def test_a_live_key_ends_the_run_before_any_call(operator, live, refusal):
    status, output = operator.runs_live_tests(**live)
    assert (status, operator.calls) == (pytest.ExitCode.USAGE_ERROR, []), output
    assert refusal in output


def test_the_ordinary_settings_hold_no_key_from_the_environment_or_the_file(operator):
    script = "import tests.settings; print({k: v for k, v in vars(tests.settings).items() if type(v) is str})"
    environment = operator.settings | {"PYTHONPATH": str(ROOT)}
    seen = subprocess.check_output([sys.executable, "-c", script], cwd=operator.folder, env=environment, text=True)
    assert "GEMINI_API_KEY" in seen
    assert [name for name, value in operator.settings.items() if repr(value) in seen] == []
