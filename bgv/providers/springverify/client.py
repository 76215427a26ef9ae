"""SpringVerify India: one order for a whole verification. It emails the candidate its own form, and returns a PDF."""

import base64
import json
import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import requests
from django.conf import settings

from core.adapters import MALFORMED, CannotServe, JsonService, environment_url, required, secrets_match
from core.errors import PermanentError, ServiceError

LIVE_URL = "https://api-sa.in.springverify.com"
TEST_URL = "https://api-acceptance-2-sa.in.springverify.com"
CANDIDATE = "/external/v1/candidate"


class Status(StrEnum):
    AWAITING_INPUT = "awaiting_input"
    CONSENT_MISSING = "consent_missing"
    IN_PROGRESS = "in_progress"
    DISCREPANCY = "discrepancy"
    ON_HOLD = "on_hold"
    INSUFFICIENT_FUNDS = "insufficient_funds"
    COMPLETED = "completed"  # finished, which is not the same as clear: only the report says what was found
    COMPLETED_WITH_EXCEPTION = "completed_with_exception"
    CLOSED = "closed"
    CANCELLED = "cancelled"
    UNKNOWN = "unknown"

    @property
    def has_report(self) -> bool:
        return self in (Status.COMPLETED, Status.COMPLETED_WITH_EXCEPTION)

    @property
    def is_final(self) -> bool:
        return self.has_report or self in (Status.CLOSED, Status.CANCELLED)


STATUSES = {
    0: Status.IN_PROGRESS,
    1: Status.COMPLETED,
    3: Status.AWAITING_INPUT,
    4: Status.IN_PROGRESS,
    5: Status.DISCREPANCY,
    6: Status.COMPLETED_WITH_EXCEPTION,
    8: Status.CLOSED,
    9: Status.ON_HOLD,
    10: Status.CANCELLED,
    11: Status.CONSENT_MISSING,
    12: Status.INSUFFICIENT_FUNDS,
}


@dataclass(frozen=True)
class Event:
    """A webhook. It is not signed, so it is only a reason to fetch the status."""

    candidate_id: int
    status: Status


@dataclass(frozen=True)
class Account:
    """None means that SpringVerify did not say."""

    packages: list[dict[str, int]]
    credit_balance: float | None
    is_resume_optional: bool | None


class SpringVerify(JsonService):
    name = "SpringVerify"

    def __init__(
        self,
        token: str,
        *,
        package_id: int,
        subtype_id: int,
        is_test: bool,
        webhook_secret: str = "",
        base_url: str = "",
    ) -> None:
        """The two ids name the set of checks to order, and differ between the test and live environments."""
        super().__init__(environment_url(base_url, is_test=is_test, test_url=TEST_URL, live_url=LIVE_URL))
        self._token = token
        self._package = {"package_id": package_id, "subtype_id": subtype_id}
        self._webhook_secret = webhook_secret

    def add_candidate(self, *, reference: str, name: str, email: str, phone: str) -> int:
        """Order the checks, a paid call, and return the candidate's id. `phone` is Indian, with or without +91."""
        candidate = {
            # SpringVerify refuses a name such as D'Souza.
            "name": re.sub("['’]", "", name),
            "email": email,
            "phone": re.sub(r"\D", "", phone.removeprefix("+91")),
            "invite": True,
            "meta_data": {"case": reference},
        }
        body = {"candidate": candidate, "package": self._package, "send_invite_email": True}
        return self._call(
            "POST", f"{CANDIDATE}/add", lambda answer: int(answer["data"]["candidate_id"]), json=body, paid=True
        )

    def fetch_status(self, candidate_id: int) -> Status:
        params = {"candidate_id": candidate_id}
        return self._call("GET", f"{CANDIDATE}/details", lambda answer: _status(answer["data"]), params=params)

    def fetch_report(self, candidate_id: int) -> bytes:
        params: dict[str, str | int] = {"candidate_id": candidate_id, "report_type": "base_64"}
        return self._call("GET", f"{CANDIDATE}/report/pdf", _pdf, params=params)

    def check_credentials(self) -> Account:
        """Raise unless the token works and the account has our package. Orders nothing."""
        account = self._call("GET", f"{CANDIDATE}/packages", lambda answer: _account(answer["data"]))
        if self._package not in account.packages:
            raise PermanentError("SpringVerify accepts the token, but has no package with these two ids")
        return account

    def is_genuine_webhook(self, authorization: str) -> bool:
        """Check the Authorization header. SpringVerify turns off an endpoint that answers 401 or 403."""
        return bool(self._webhook_secret) and secrets_match(authorization, f"Bearer {self._webhook_secret}")

    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self._token}"}

    def _explain(self, body: Any) -> str:
        # Its messages may quote the candidate's details, so only the fields at fault are named.
        return ", ".join(error["path"] for error in body["errors"])

    def _error(self, response: requests.Response, detail: str, *, paid: bool) -> ServiceError:
        if response.status_code == 409:
            return CannotServe(
                "SpringVerify already has a candidate with this email address or phone number. "
                "Order new checks of them in its dashboard, or make the checks by hand."
            )
        return super()._error(response, detail, paid=paid)


def parse_webhook(body: bytes) -> Event:
    try:
        data = json.loads(body)
        return Event(int(data["candidate_id"]), _status(data))
    except MALFORMED:
        raise PermanentError("SpringVerify's webhook could not be read") from None


def _status(data: Any) -> Status:
    return STATUSES.get(int(data["overall_status_code"]), Status.UNKNOWN)


def _account(data: Any) -> Account:
    balance, is_optional = data.get("credit_balance"), data.get("is_resume_optional")
    return Account(
        packages=[{key: int(package[key]) for key in ("package_id", "subtype_id")} for package in data["packages"]],
        credit_balance=None if balance is None else float(balance),
        is_resume_optional=None if is_optional is None else bool(int(is_optional)),
    )


def _pdf(answer: Any) -> bytes:
    pdf = base64.b64decode(required(answer, "report", str))
    if not pdf.startswith(b"%PDF-"):
        raise ValueError("not a PDF")
    return pdf


def springverify() -> SpringVerify:
    return SpringVerify(
        settings.SPRINGVERIFY_TOKEN,
        package_id=settings.SPRINGVERIFY_PACKAGE_ID,
        subtype_id=settings.SPRINGVERIFY_SUBTYPE_ID,
        is_test=settings.SPRINGVERIFY_TEST,
        webhook_secret=settings.SPRINGVERIFY_WEBHOOK_SECRET,
        base_url=settings.SPRINGVERIFY_BASE_URL,
    )
