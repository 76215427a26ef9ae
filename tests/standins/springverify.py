"""SpringVerify India's candidate API. It has no results for single checks: their format is not public."""

import base64
import json
import re

from tests.standins.server import Response, StandIn, Webhook

TOKEN = "demo_token"
WEBHOOK_SECRET = "demo_webhook_secret"
PACKAGE = {"package_id": 11, "subtype_id": 42}
REPORT = b"%PDF-1.7\n% A stand-in's report\n%%EOF\n"
AWAITING_INPUT, COMPLETED, COMPLETED_WITH_EXCEPTION = 3, 1, 6
FORMATS = {"name": r"[A-Za-z .-]{2,}", "email": r"[^@]+@[^@]+", "phone": r"\d{10}"}


class SpringVerifyStandIn(StandIn):
    def __init__(self):
        super().__init__()
        self.candidates = {}  # each one was billed
        self.report = REPORT
        self.account = {"credit_balance": 10, "is_email_optional": 0, "is_resume_optional": 1}

    def set_status(self, candidate_id, code=COMPLETED):
        """Move a candidate on, and return the webhook."""
        candidate = self.candidates[candidate_id]
        candidate["overall_status_code"] = code
        data = {key: candidate[key] for key in ("candidate_id", "overall_status_code", "name", "email", "meta_data")}
        return Webhook(json.dumps(data).encode(), {"Authorization": f"Bearer {WEBHOOK_SECRET}"})

    def answer(self, request):
        if request.headers["Authorization"] != f"Bearer {TOKEN}":
            return Response({"msg": "Unauthorized"}, 401)
        candidate = self.candidates.get(int(request.query.get("candidate_id", 0)), {})
        status = candidate.get("overall_status_code")
        match request.method, request.path.removeprefix("/external/v1/candidate/"):
            case "GET", "packages":
                return Response({"data": self.account | {"packages": [PACKAGE | {"package_name": "Standard"}]}})
            case "POST", "add":
                return self._add(request.json["candidate"], request.json["package"])
            case "GET", "details" if candidate:
                return Response({"data": {"overall_status_code": status}})
            case "GET", "report/pdf" if status in (COMPLETED, COMPLETED_WITH_EXCEPTION):
                return Response({"report": base64.b64encode(self.report).decode()})
        return Response({"message": "Not found"}, 404)

    def _add(self, candidate, package):
        errors = [
            {"path": f"candidate.{key}", "msg": f"{candidate[key]} is invalid"}
            for key, pattern in FORMATS.items()
            if not re.fullmatch(pattern, candidate[key])
        ]
        if errors or package != PACKAGE:
            return Response({"message": "Validation failed", "errors": errors}, 400)
        if any(other[key] == candidate[key] for other in self.candidates.values() for key in ("email", "phone")):
            return Response({"message": f"Candidate {candidate['email']} already exists"}, 409)
        candidate_id = 700123 + len(self.candidates)
        data = {"candidate_id": candidate_id, "bgv_url": f"{self.url}/form?token=secret"}
        self.candidates[candidate_id] = candidate | data | {"overall_status_code": AWAITING_INPUT}
        return Response({"message": "Candidate added", "data": data | {"meta_data": candidate["meta_data"]}})
