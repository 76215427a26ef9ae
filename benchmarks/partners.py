"""Times the partner API on a real server: `python -m benchmarks.partners [TASKS]`. Prints medians in milliseconds."""

import json
import os
import sys
from itertools import count
from uuid import uuid4

import django
import requests

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from benchmarks.waits.tools import Figures, fresh_server, milliseconds  # noqa: E402
from core.webhooks import signed_headers  # noqa: E402
from tests.bgv.partners.company import NEW_TASK, event  # noqa: E402
from tests.bgv.partners.manual import follow_the_manual, set_up_partner  # noqa: E402


def measure(tasks: int) -> Figures:
    with fresh_server() as server, requests.Session() as session:
        partner, numbers = set_up_partner(server), count()
        follow_the_manual(partner, server.folder)
        session.headers["Authorization"] = f"Bearer {partner['KEY']}"

        def call(method: str, path: str, **request: object) -> requests.Response:
            response = session.request(method, f"{server.url}/api/partners/{path}", **request)  # type: ignore[arg-type]
            response.raise_for_status()
            return response

        def create() -> None:
            call("POST", "tasks/", json=NEW_TASK | {"reference": f"more-{next(numbers)}"})

        def send_event() -> None:
            body = event("message", task_id=task_id, text="Hello").encode()
            headers = signed_headers([partner["SECRET"]], uuid4().hex, body) | {"Content-Type": "application/json"}
            call("POST", f"webhooks/{partner['PARTNER']}/", data=body, headers=headers)

        task_id = call("POST", "tasks/", json=NEW_TASK).json()["id"]
        return {
            "create": milliseconds(create, tasks),
            "create_again": milliseconds(lambda: call("POST", "tasks/", json=NEW_TASK), 50),
            "status": milliseconds(lambda: call("GET", f"tasks/{task_id}/"), 50),
            "payment": milliseconds(lambda: call("GET", f"tasks/{task_id}/payment/"), 50),
            "checks": milliseconds(lambda: call("GET", "checks/"), 50),
            "report": milliseconds(lambda: call("GET", f"tasks/{task_id}/report/"), 50),
            "report_pdf": milliseconds(lambda: call("GET", f"tasks/{task_id}/report.pdf"), 9),
            "webhook": milliseconds(send_event, 50),
        }


if __name__ == "__main__":
    figures = measure(int(sys.argv[1]) if sys.argv[1:] else 50)
    print(json.dumps({name: round(figure, 1) for name, figure in figures.items()}))
