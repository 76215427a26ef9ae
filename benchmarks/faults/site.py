"""A whole installation on loopback, with live keys for stand-ins of every outside service."""

import secrets
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from aiosmtpd.smtp import MISSING
from cryptography.fernet import Fernet

from tests.processes import Server, Worker
from tests.services import S3, PostgreSQL, Redis
from tests.standins import cashfree, gemini, razorpay, springverify
from tests.standins.smtp import MailServer
from tests.standins.website import Website

TRY_LATER = "451 Try again later"


class DeferringMailServer(MailServer):
    """Tells the sender to try again later, for the recipients in `deferred`."""

    def __init__(self) -> None:
        super().__init__()
        self.deferred: set[str] = set()

    async def handle_RCPT(self, server: Any, session: Any, envelope: Any, address: str, options: Any) -> Any:  # noqa: N802
        return TRY_LATER if address in self.deferred else MISSING


class Site:
    def __init__(self, stack: ExitStack, folder: Path, *, several: bool) -> None:
        folder.mkdir(exist_ok=True)
        self.gemini = stack.enter_context(gemini.GeminiStandIn())
        self.razorpay = stack.enter_context(razorpay.RazorpayStandIn())
        self.cashfree = stack.enter_context(cashfree.CashfreeStandIn())
        self.springverify = stack.enter_context(springverify.SpringVerifyStandIn())
        self.mail = stack.enter_context(DeferringMailServer())
        self.website = stack.enter_context(Website())
        self.script_gemini()

        settings = self.settings()
        self.workers, self.services = [], []
        if several:
            postgresql, redis = self.services = [stack.enter_context(each) for each in (PostgreSQL(), Redis(folder))]
            settings |= stack.enter_context(S3(folder)).settings
            settings |= {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}
            self.webs = [Server(folder / "web", **settings), Server(folder / "bare-web", **settings, SERVE_JOBS="no")]
            self.workers = [Worker(folder / queues, queues, **settings) for queues in ("default,research", "documents")]
        else:
            self.webs = [Server(folder / "web", **settings)]
        for process in self.webs + self.workers:  # all at once, on an empty database
            stack.push(process.launch())
        for process in self.webs + self.workers:
            process.wait_until_ready()

    def script_gemini(self) -> None:
        """With pauses, so that faults land in the middle of streamed text."""
        found = ["1. Company Overview\n", 0.3, "Kaveri runs cold rooms. ", 0.3, "It is in Mysuru."]
        self.gemini.reply(*found, when=gemini.searches, cite={"Kaveri runs cold rooms.": "news.example"})
        line = gemini.profile_line(1, "It operates 340 cold rooms in Karnataka.", "340 cold rooms")
        self.gemini.reply(*gemini.profile_of(line, between=[0.3]), when="Write a company's profile")

    def settings(self) -> dict[str, str]:
        return {
            "SECRET_KEY": secrets.token_urlsafe(48),
            "ENCRYPTION_KEYS": Fernet.generate_key().decode(),
            "EMAIL_URL": self.mail.url,
            "OPERATOR_NAME": "Example Checks",
            "OPERATOR_ADDRESS": "1 Example Road",
            "SUPPORT_EMAIL": "help@example.com",
            "GEMINI_API_KEY": gemini.API_KEY,
            "GOOGLE_GEMINI_BASE_URL": self.gemini.url,
            "GEMINI_TIMEOUT": "10",
            "RAZORPAY_KEY_ID": razorpay.LIVE_KEY_ID,
            "RAZORPAY_KEY_SECRET": razorpay.KEY_SECRET,
            "RAZORPAY_WEBHOOK_SECRETS": razorpay.WEBHOOK_SECRET,
            "RAZORPAY_BASE_URL": self.razorpay.url,
            "PAN_PROVIDER": "cashfree",
            "CASHFREE_CLIENT_ID": cashfree.CLIENT_ID,
            "CASHFREE_CLIENT_SECRET": cashfree.CLIENT_SECRET,
            "CASHFREE_BASE_URL": self.cashfree.url,
            "EMPLOYMENT_PROVIDER": "springverify",
            "SPRINGVERIFY_TOKEN": springverify.TOKEN,
            "SPRINGVERIFY_PACKAGE_ID": str(springverify.PACKAGE["package_id"]),
            "SPRINGVERIFY_SUBTYPE_ID": str(springverify.PACKAGE["subtype_id"]),
            "SPRINGVERIFY_WEBHOOK_SECRET": springverify.WEBHOOK_SECRET,
            "SPRINGVERIFY_BASE_URL": self.springverify.url,
        }
