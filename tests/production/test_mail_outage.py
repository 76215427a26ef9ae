import signal
import socket

from tests.processes import PATIENCE_S, Server, Worker
from tests.production.journeys import verify

# Enough to keep the payments' threads waiting for longer than this test does, were they shared.
QUEUE_EMAILS = """
from core.email import queue_email
for _ in range(200):
    queue_email("asha@example.com", "core/emails/sign_in.txt", {})
"""


def test_a_silent_mail_server_holds_up_no_payment(tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        Server(tmp_path, EMAIL_URL=f"smtp://127.0.0.1:{silent.getsockname()[1]}") as server,
    ):
        assert server.manage("shell", "-c", QUEUE_EMAILS).returncode == 0
        assert verify(server).state == "REPORT_READY"


def test_a_worker_exits_without_waiting_for_its_queued_emails(tmp_path, postgresql, redis):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings = {
            "DATABASE_URL": postgresql.new_database(),
            "REDIS_URL": redis.url,
            "EMAIL_URL": f"smtp://127.0.0.1:{silent.getsockname()[1]}",
        }
        with Worker(tmp_path, "default", **settings) as worker:
            assert Server(tmp_path, **settings).manage("shell", "-c", QUEUE_EMAILS).returncode == 0
            silent.settimeout(PATIENCE_S)
            with silent.accept()[0]:
                worker.process.send_signal(signal.SIGTERM)
                assert worker.process.wait(PATIENCE_S) == 0
