"""Times the console's pages with 1,000 conversations, and again with 100,000 and 2 million messages.

    nice python -m benchmarks.console

The last 30 days are the same in both runs, with their open work. The second adds years of ended journeys before them.
Rows go straight into a throwaway SQLite database. Times are the median CPU time of a whole request.
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from hashlib import md5
from typing import Any
from unittest.mock import Mock
from uuid import UUID

import django
from django.apps import apps
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client

FEW, MANY, MESSAGES_EACH, REPEATS, ALLOWED_RATIO = 1_000, 100_000, 20, 7, 3
NOW = datetime.now(UTC).replace(tzinfo=None)
INBOX = "/admin/chat/conversation/"
PAN = "ABCPV1234D"
ONBOARDING = ["COLLECTING", "CONFIRMING", "RESEARCHING", "DRAFTING", "REVIEWING", "COMPLETED"]
VERIFICATION = ["PAN_UPLOAD_REQUESTED", "PAN_UPLOADED", "AWAITING_PAYMENT", "VERIFICATION_IN_PROGRESS", "COMPLETED"]
Row = dict[str, Any]


def key(kind: str, number: int) -> str:
    return md5(f"{kind}{number}".encode()).hexdigest()


def started(number: int) -> str:
    """Conversation 0 is the newest."""
    return str(NOW - timedelta(hours=1) - timedelta(days=29.9) * number / FEW)


def journey(number: int) -> list[str]:
    """Odd numbers are verifications. One recent journey in five is still open, and some older ones were abandoned."""
    states = VERIFICATION if number % 2 else ONBOARDING
    if number % 5:
        return states
    return states[:4] if number < FEW else states[:1]


def insert(label: str, rows: Iterable[Row], **same: Any) -> None:
    model, rows = apps.get_model(label), list(rows)
    example = model(**same)
    fields = [field for field in model._meta.concrete_fields if not field.primary_key or field.column in rows[0]]
    usual = {field.column: field.get_db_prep_save(getattr(example, field.attname), connection) for field in fields}
    columns, places = ", ".join(f'"{column}"' for column in usual), ", ".join("?" * len(usual))
    statement = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({places})"
    connection.connection.executemany(statement, (tuple((usual | row).values()) for row in rows))


def conversation(number: int) -> Row:
    details = (
        f'{{"first_name": "Asha", "last_name": "Rao{number}", "company_name": "Kaveri{number} Ltd", '
        f'"email_id": "asha{number}@mail.example", "phone_number": "+918{number:09}"}}'
    )
    is_open = number < FEW and number % 25 == 0
    return {
        "id": key("c", number),
        "visitor": key("v", number),
        "reference": f"VD-{number:08}",
        "agent": "bgv" if number % 2 else "onboarding",
        "state": journey(number)[-1],
        "details": "{}" if number % 2 else details,
        "created_at": started(number),
        "waiting_since": started(number) if is_open else None,
        "taken_by_id": 1 if number < 20 else None,
    }


def messages(numbers: range) -> Iterator[tuple[Any, ...]]:
    for number in numbers:
        pk, at = key("c", number), started(number)
        for seq in range(1, MESSAGES_EACH + 1):
            text = f"Message {seq} of conversation {number}, which is about as long as a line of chat usually is."
            yield (MANY - number) * MESSAGES_EACH + seq, pk, seq, "user" if seq % 2 else "assistant", text, at


def load_chats(numbers: range) -> None:
    def about(number: int) -> Row:
        return {"conversation_id": key("c", number), "created_at": started(number)}

    insert("chat.Conversation", map(conversation, numbers), last_seq=MESSAGES_EACH)
    connection.connection.executemany(
        "INSERT INTO chat_message (id, conversation_id, seq, role, text, created_at, type, payload, client_id,"
        " owner_only) VALUES (?, ?, ?, ?, ?, ?, 'text', '{}', '', 0)",
        messages(numbers),
    )
    insert("chat.Transition", (about(n) | {"target": state} for n in numbers for state in journey(n)))
    insert("core.Job", map(about, numbers), name="core.send_email", status="done")
    insert("core.AuditEntry", map(about, numbers), actor="person", action="report.opened")
    insert("core.IncomingWebhook", (about(n) | {"event_id": key("w", n)} for n in numbers), body="{}")
    deliveries = (about(n) | {"id": key("d", n), "status": "failed" if n < 10 else "delivered"} for n in numbers)
    insert("core.Delivery", deliveries, endpoint_id=1, body="{}")
    insert("onboarding.ModelCall", (about(n) for n in numbers if n % 2 == 0), cost="0.02", purpose="research")
    insert("onboarding.Profile", (about(n) for n in numbers if n % 2 == 0), company_name="Kaveri")


def load_verifications(numbers: list[int]) -> None:
    from bgv.models.tasks import hash_pan

    def row(kind: str, number: int, **more: Any) -> Row:
        return {"id": key(kind, number), "created_at": started(number), **more}

    tasks = (
        row("t", n, conversation_id=key("c", n), name=f"Ilakkiya I{n}", email=f"i{n}@mail.example", due_at=started(n))
        | {"pan_hash": hash_pan(PAN) if n == 7 else key("pan", n)}
        for n in numbers
    )
    insert("bgv.Task", tasks, simulated=False, check_kinds=["pan"], price=49900, fewest_days=2, most_days=3)
    paid = [n for n in numbers if len(journey(n)) > 1]
    payments = (row("p", n, task_id=key("t", n), link_id=f"plink_{n}") for n in paid)
    insert("bgv.Payment", payments, simulated=False, amount=49900, status="paid")
    receipts = (row("r", n, payment_id=key("p", n), serial=n, capture_id=f"pay_{n}") for n in paid)
    insert("bgv.Receipt", receipts, simulated=False, amount=49900, currency="INR", issuer={})
    refunds = (row("f", n, receipt_id=key("r", n), status="failed" if n < 100 else "processed") for n in paid[::10])
    insert("bgv.Refund", refunds, amount=49900)
    orders = (row("o", n, task_id=key("t", n), status="unknown" if n < 10 else "placed") for n in paid)
    insert("bgv.Order", orders, round=1, provider="staff")
    checks = (
        {"task_id": key("t", n), "kind": kind, "needs_review": n < 5}
        | ({"step": "final", "outcome": "verified", "checked_at": started(n)} if n % 5 else {})
        for n in paid
        for kind in ("pan", "address", "employment", "education")
    )
    insert("bgv.Check", checks, round=1, provider="staff")


def load(numbers: range) -> None:
    from console.inbox.indexing import index_new_messages

    with transaction.atomic():
        load_chats(numbers)
        load_verifications([number for number in numbers if number % 2])
    apps.get_model("console.SearchProgress").objects.all().delete()  # these messages come before those it has seen
    index_new_messages()


def pages(browser: Client) -> dict[str, Callable[[], Any]]:
    from console.queues.catalogue import QUEUES

    filters = ["", "show=waiting", "show=mine", "show=taken", "agent=bgv", "state=bgv:COMPLETED", "state=bgv:ERROR"]
    filters += [f"since={NOW - timedelta(days=9):%F}&until={NOW - timedelta(days=2):%F}", "page=10"]
    lists = "bgv/task bgv/check bgv/payment bgv/receipt onboarding/profile onboarding/modelcall core/job core/delivery"
    lists += " core/incomingwebhook core/auditentry"
    narrowed = ["core/job/?status__exact=done", "bgv/check/?outcome__exact=verified"]
    terms = ["Asha Rao8", "Asha", "asha8@mail.example", "8000000008", "Kaveri8", "VD-00000007", key("t", 7), PAN]
    terms += ["pay_7", "plink_7", "R-000007", "conversation 77,", "words that nobody wrote"]
    addresses = [f"{INBOX}?{each}" for each in filters] + [queue.url for queue in QUEUES]
    addresses += [f"/admin/{each}/" for each in lists.split()] + [f"/admin/{each}" for each in narrowed]
    return (
        {address: partial(browser.get, address) for address in addresses}
        | {f"search: {term}": partial(browser.post, f"{INBOX}search/", {"q": term}, follow=True) for term in terms}
        | {"timeline": partial(browser.get, f"{INBOX}{UUID(key('c', 7))}/change/")}
        | {"dashboard": partial(browser.get, "/admin/")}
    )


def measure(request: Callable[[], Any]) -> tuple[float, int]:
    """Milliseconds, and the number of queries."""
    request()
    times = []
    for _ in range(REPEATS):
        began = time.process_time()
        response = request()
        times.append(1000 * (time.process_time() - began))
        assert response.status_code == 200, response
    with connection.execute_wrapper(count := Mock(side_effect=lambda execute, *query: execute(*query))):
        request()
    return statistics.median(times), count.call_count


def compare() -> bool:
    call_command("migrate", verbosity=0)
    browser = Client(headers={"Host": "127.0.0.1"})
    browser.force_login(apps.get_model("core.User").objects.create_superuser("admin"))
    apps.get_model("core.Endpoint").objects.create(url="https://partner.example/events")
    results = []
    for numbers in range(FEW - 1, -1, -1), range(MANY - 1, FEW - 1, -1):
        load(numbers)
        results.append({name: measure(request) for name, request in pages(browser).items()})
    few, many = results
    print(f"{'':72}{FEW:>9,}{MANY:>9,}  ratio  queries")
    for name, (before, queries) in few.items():
        after, later_queries = many[name]
        print(f"{name:72}{before:6.0f} ms{after:6.0f} ms{after / before:7.2f}  {queries} → {later_queries}")
    return all(many[name][0] <= ALLOWED_RATIO * ms and many[name][1] == count for name, (ms, count) in few.items())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="vouchdesk-console-") as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", DATA_DIR=folder, DATABASE_URL="", REDIS_URL="")
        django.setup()
        sys.exit(0 if compare() else "A page took more than three times as long, or made more queries.")
