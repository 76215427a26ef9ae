"""Cashfree's PAN Lite, recent employment and GSTIN look-up. It finds only what a test has put in its records."""

import re

from tests.standins.server import Response, StandIn

CLIENT_ID = "CF-stand-in"
CLIENT_SECRET = "demo_client_secret"
NEEDED = {
    "/pan-lite": ("pan", "name", "dob"),
    "/advance-employment": ("phone", "dob", "employee_name", "employer_name"),
    "/gstin": ("GSTIN",),
}
BANK_ACCOUNT = "026291800001191"


def error(code, kind="validation_error"):
    return {"type": kind, "code": code, "message": code.replace("_", " ")}


class CashfreeStandIn(StandIn):
    def __init__(self):
        super().__init__()
        self.billed = []  # the id of each check that ran
        self._records, self._jobs, self._businesses = {}, {}, {}

    def register(self, pan, name, birth_date, *, pan_status="E", aadhaar="Y"):
        self._records[pan] = {"name": name, "dob": str(birth_date), "pan_status": pan_status, "aadhaar": aadhaar}

    def employ(self, phone, employer, joined, left=""):
        job = {"establishment_name": employer, "joining_date": joined, "exit_date": left}
        account = {"employment_details": job, "additional_details": {"bank_account": BANK_ACCOUNT}}
        self._jobs.setdefault(phone, []).append(account)

    def register_business(self, gstin, legal_name, *, status="Active"):
        self._businesses[gstin] = {
            "valid": True,
            "message": "GSTIN Exists",
            "gst_in_status": status,
            "legal_name_of_business": legal_name,
            "trade_name_of_business": "",
            "principal_place_address": "12 Mill Road, Pune, Maharashtra, 411001",
        }

    def answer(self, request):
        if request.method != "POST" or request.path not in NEEDED:
            return Response(error("not_found"), 404)
        if not request.headers["x-client-id"]:
            return Response(error("x-client-id_missing"), 400)
        if (request.headers["x-client-id"], request.headers["x-client-secret"]) != (CLIENT_ID, CLIENT_SECRET):
            return Response(error("authentication_failed", "authentication_error"), 401)
        if request.headers["x-api-version"] != "2024-12-01":  # its guide asks for it; this refusal is our own
            return Response(error("x-api-version_missing"), 400)
        body = request.json
        if request.path == "/gstin":  # it takes no id of ours
            return self._business(body.get("GSTIN"))
        for name in ("verification_id", *NEEDED[request.path]):
            if not body.get(name):
                return Response(error(f"{name}_missing"), 400)
        if not re.fullmatch(r"[A-Za-z0-9._-]{1,50}", body["verification_id"]):
            return Response(error("verification_id_value_invalid"), 400)
        if body["verification_id"] in self.billed:
            return Response(error("verification_id_already_exists"), 409)
        self.billed.append(body["verification_id"])
        found = self._findings(body) if request.path == "/pan-lite" else self._employment(body)
        return Response(body | {"reference_id": 5550000 + len(self.billed)} | found)

    def _business(self, gstin):
        if not gstin:
            return Response(error("GSTIN_missing"), 400)
        self.billed.append(gstin)
        found = self._businesses.get(gstin, {"message": "GSTIN Doesn't Exist"})
        return Response({"reference_id": 5550000 + len(self.billed), "GSTIN": gstin} | found)

    def _employment(self, body):
        accounts = self._jobs.get(body["phone"])
        return (
            {"status": "SUCCESS", "uan_details": accounts} if accounts else {"status": "EMPLOYMENT_DETAILS_NOT_FOUND"}
        )

    def _findings(self, body):
        record = self._records.get(body["pan"], {"pan_status": "N"})
        if not record["pan_status"].startswith("E"):
            nothing = dict.fromkeys(["name_match", "dob_match", "aadhaar_seeding_status"])
            return {"status": "INVALID", "pan_status": record["pan_status"], **nothing}
        return {
            "status": "VALID",
            "pan_status": record["pan_status"],
            "name_match": "Y" if record["name"].casefold() == body["name"].casefold() else "N",
            "dob_match": "Y" if record["dob"] == body["dob"] else "N",
            "aadhaar_seeding_status": record["aadhaar"],
        }
