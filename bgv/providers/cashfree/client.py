"""Cashfree Secure ID: a PAN and a GSTIN against the tax records, and recent employment in the provident fund's."""

import base64
import time
from dataclasses import dataclass
from datetime import date
from typing import Any

import requests
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from django.conf import settings

from bgv.providers import GstRegistration
from core.adapters import JsonService, ServiceRefused, environment_url, required
from core.errors import ServiceError, TemporaryError, UnknownOutcome

LIVE_URL = "https://api.cashfree.com/verification"
TEST_URL = "https://sandbox.cashfree.com/verification"
API_VERSION = "2024-12-01"
MISSING_FIELD_CODES = ("verification_id_missing", "pan_missing", "name_missing", "dob_missing")
YES_NO = {"Y": True, "N": False}
LINKED = {"Y": True, "R": False}


@dataclass(frozen=True)
class PanResult:
    """Cashfree's findings, each apart from the others. None means that it did not say."""

    reference_id: str
    is_valid: bool
    # E in order, N not found, X deactivated, F fake, D deleted. Valid but flagged: ED death; other E? mergers and such.
    pan_status: str
    name_matches: bool | None
    birth_date_matches: bool | None
    aadhaar_is_linked: bool | None

    @property
    def is_clear(self) -> bool:
        """Valid, not flagged, and this person's. `is_valid` alone also holds for a dead holder or another name."""
        return self.is_valid and self.pan_status == "E" and bool(self.name_matches and self.birth_date_matches)


@dataclass(frozen=True)
class RecentJob:
    """The latest employer of one provident fund account. The answer's bank and Aadhaar details are never read."""

    employer: str
    started: date | None
    ended: date | None  # employers often record this late


class Cashfree(JsonService):
    name = "Cashfree"

    def __init__(
        self, client_id: str, client_secret: str, *, is_test: bool, public_key: str = "", base_url: str = ""
    ) -> None:
        """`public_key` is Cashfree's, in PEM. The live service needs it unless this machine's IP is allow-listed."""
        super().__init__(environment_url(base_url, is_test=is_test, test_url=TEST_URL, live_url=LIVE_URL))
        self._client_id = client_id
        self._client_secret = client_secret
        self._public_key = serialization.load_pem_public_key(public_key.encode()) if public_key else None

    def verify_pan(self, *, verification_id: str, pan: str, name: str, birth_date: date) -> PanResult:
        """A paid call, whose result cannot be read again. Each attempt needs a new id: up to 50 of A-Za-z0-9._-."""
        body = {"verification_id": verification_id, "pan": pan, "name": name, "dob": birth_date.isoformat()}
        return self._call("POST", "/pan-lite", _pan_result, json=body, paid=True)

    def recent_jobs(
        self, *, verification_id: str, name: str, birth_date: date, phone: str, employer: str, pan: str | None
    ) -> list[RecentJob]:
        """A paid call, whose result cannot be read again. `phone` has ten digits."""
        body = {"phone": phone, "dob": birth_date.isoformat(), "employee_name": name, "employer_name": employer}
        body |= {"verification_id": verification_id} | ({"pan": pan} if pan else {})
        return self._call("POST", "/advance-employment", _recent_jobs, json=body, paid=True)

    def look_up_gstin(self, gstin: str) -> GstRegistration | None:
        """A paid call, whose result cannot be read again."""
        return self._call("POST", "/gstin", _gst_registration, json={"GSTIN": gstin}, paid=True)

    def check_credentials(self) -> None:
        """Send an empty request, which cannot be billed. A complaint about its fields means that we were let in."""
        try:
            self._call("POST", "/pan-lite", dict, json={})
        except ServiceRefused as refusal:
            if refusal.detail not in MISSING_FIELD_CODES:
                raise

    def _headers(self) -> dict[str, str]:
        headers = {"x-client-id": self._client_id, "x-client-secret": self._client_secret, "x-api-version": API_VERSION}
        if isinstance(self._public_key, rsa.RSAPublicKey):
            oaep = padding.OAEP(padding.MGF1(hashes.SHA1()), hashes.SHA1(), label=None)
            signature = self._public_key.encrypt(f"{self._client_id}.{int(time.time())}".encode(), oaep)
            headers["x-cf-signature"] = base64.b64encode(signature).decode()
        return headers

    def _explain(self, body: Any) -> str:
        return required(body, "code", str)

    def _error(self, response: requests.Response, detail: str, *, paid: bool) -> ServiceError:
        # With a 500, the same code is a general error, and the check may have been billed.
        if (response.status_code, detail) == (502, "verification_failed"):
            return TemporaryError("Cashfree could not reach the records")
        if detail == "verification_id_already_exists":
            return UnknownOutcome("Cashfree has already run a check with this id")
        return super()._error(response, detail, paid=paid)


def _pan_result(data: Any) -> PanResult:
    return PanResult(
        reference_id=str(data["reference_id"]),
        is_valid={"VALID": True, "INVALID": False}[data["status"]],
        pan_status=data.get("pan_status") or "",
        name_matches=YES_NO.get(data.get("name_match")),
        birth_date_matches=YES_NO.get(data.get("dob_match")),
        aadhaar_is_linked=LINKED.get(data.get("aadhaar_seeding_status")),
    )


def _recent_jobs(data: Any) -> list[RecentJob]:
    is_found = {"SUCCESS": True, "EMPLOYMENT_DETAILS_NOT_FOUND": False}[data["status"]]
    jobs = [account.get("employment_details") or {} for account in data["uan_details"]] if is_found else []
    return [
        RecentJob(str(job["establishment_name"]), _day(job.get("joining_date")), _day(job.get("exit_date")))
        for job in jobs
        if job.get("establishment_name")
    ]


def _gst_registration(data: Any) -> GstRegistration | None:
    """For an unknown number, `valid` is left out."""
    required(data, "GSTIN", str)
    if not (data.get("valid") or data.get("legal_name_of_business")):
        return None
    return GstRegistration(
        legal_name=required(data, "legal_name_of_business", str),
        trade_name=str(data.get("trade_name_of_business") or ""),
        status=str(data.get("gst_in_status") or ""),
        address=str(data.get("principal_place_address") or ""),
    )


def _day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None


def cashfree() -> Cashfree:
    return Cashfree(
        settings.CASHFREE_CLIENT_ID,
        settings.CASHFREE_CLIENT_SECRET,
        is_test=settings.CASHFREE_TEST,
        public_key=settings.CASHFREE_PUBLIC_KEY,
        base_url=settings.CASHFREE_BASE_URL,
    )
