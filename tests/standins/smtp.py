"""A mail server that keeps what it is given."""

import email
import email.policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import MISSING

from tests.processes import free_port


class MailServer:
    def __init__(self):
        self.received = []
        self.refusals = {}  # the reply to give to "MAIL", "RCPT" or "DATA"
        self._controller = Controller(self, "127.0.0.1", free_port(), server_hostname="localhost", ready_timeout=60)
        self.url = f"smtp://127.0.0.1:{self._controller.port}"

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()

    def serve(self, settings):
        """Takes this process's email."""
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", self._controller.port
        return self

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        return self.refusals.get("MAIL", MISSING)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        return self.refusals.get("RCPT", MISSING)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if "DATA" in self.refusals:
            return self.refusals["DATA"]
        self.received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def texts_for(self, recipient):
        return [message.get_body(["plain"]).get_content() for message in self.received if message["To"] == recipient]
