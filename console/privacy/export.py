"""A person's copy of their data, as a ZIP archive that is streamed and never touches the disk."""

import json
from collections.abc import Callable, Iterable, Iterator
from io import RawIOBase
from typing import Any, TypeVar
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Q, QuerySet
from django.utils import timezone, translation

from bgv.models import Attachment, Document, Evidence, Receipt, Refund, Task
from bgv.payments.invoice_pdf import document_pdf
from bgv.payments.invoices import documents_of
from bgv.reports.pdfs import receipt_pdf, report_pdf
from bgv.reports.sharing import Copy, Reader, providers_reports
from bgv.reports.source_names import name_hider
from chat.models import Conversation, Role, Transition
from console.privacy.inventory import SEALED, Table
from console.privacy.models import Erasure
from core.files import read_file
from onboarding.agents.profile.versions import approved_version
from onboarding.downloads import as_pdf

File = tuple[str, bytes | Iterator[bytes]]  # in parts, if it grows with the conversation
T = TypeVar("T")

ROWS_AT_A_TIME = 50

EXPORTED = [
    *SEALED,
    Table(Transition, "conversation"),
    Table(Document, "task__conversation"),
    Table(Receipt, "payment__task__conversation"),
    Table(Refund, "receipt__payment__task__conversation"),
]
# Staff's own notes; who a source is and what they said in confidence; and what grants access: an email's code would
# let anyone confirm an address that is not theirs.
WITHHELD_TABLES = {
    "console.note",
    "console.searchterm",
    "core.emailcode",
    "employers.invitationlink",
    "bgv.photolink",
    "bgv.sourcerequest",
}
WITHHELD_ROWS = {
    "core.email": Q(source_requests__isnull=False),
    # These tell of findings that are still held, or were dropped. One that is reported is in the check's own row.
    "core.auditentry": Q(action__in=["check.decided", "check.released", "check.sent_back"]),
}
WITHHELD_FIELDS = {
    "chat.conversation": {"visitor", "memory", "taken_by_id"},
    "chat.transition": {"actor"},
    "core.email": {"subject", "body"},
    "core.auditentry": {"actor", "reason"},
    "bgv.task": {"pan_hash", "recovery_digest", "error", "price"},  # what they paid themselves is on the receipt
    "employers.invitation": {"price"},  # it may be a private rate
    "bgv.check": {"step", "pending", "note", "needs_review", "verifier_id", "decided_by", "reviewed_by"},
    "bgv.evidence": {"given_by", "recorded_by", "confidential", "from_candidates_browser", "proposal"},
    "bgv.order": {"error"},
    "bgv.report": {"full_content"},
    "bgv.sharelink": {"token", "digest"},
}


def in_pages(rows: QuerySet[Any], key: str) -> Iterator[Any]:
    """A query for each page, since a cursor cannot stay open while the download waits or changes threads."""
    rows = rows.order_by(key)
    page = list(rows[:ROWS_AT_A_TIME])
    while page:
        yield from page
        page = list(rows.filter(**{f"{key}__gt": page[-1][key]})[:ROWS_AT_A_TIME])


def exported_rows(table: Table, conversation: Conversation) -> QuerySet[Any]:
    return table.rows(conversation.pk).exclude(WITHHELD_ROWS.get(table.name, Q()))


def without_sources_names(row: dict[str, Any], table: Table, hide_names: Callable[[str], str]) -> dict[str, Any]:
    if table.name == "bgv.check" and row["finding"]:
        row["finding"] = hide_names(row["finding"])
    elif table.name == "bgv.evidence":
        row["remarks"] = {question: hide_names(answer) for question, answer in row["remarks"].items()}
    return row


def records_of(conversation: Conversation) -> Iterator[bytes]:
    """A JSON object that has a list of rows for each table."""
    tables = [
        table for table in EXPORTED if table.name not in WITHHELD_TABLES and exported_rows(table, conversation).exists()
    ]
    hide_names = name_hider(conversation.task) if hasattr(conversation, "task") else str
    yield b"{"
    for table in tables:
        yield f'{"" if table is tables[0] else ","}\n"{table.name}": ['.encode()
        withheld = WITHHELD_FIELDS.get(table.name, set())
        rows = in_pages(exported_rows(table, conversation).values(), table.model._meta.pk.attname)
        for number, row in enumerate(rows):
            shown = {name: row[name] for name in row if name not in withheld}
            yield (b", " if number else b"") + as_json(without_sources_names(shown, table, hide_names))
        yield b"]"
    yield b"\n}\n"


def files_of(conversation: Conversation) -> Iterator[File]:
    return made_in(conversation.language, each_file_of(conversation))


def made_in(language: str, items: Iterator[T]) -> Iterator[T]:
    """Each item by itself, since a download changes threads between them."""
    while True:
        with translation.override(language):
            item = next(items, None)
        if item is None:
            return
        yield item


def each_file_of(conversation: Conversation) -> Iterator[File]:
    yield f"{conversation}/conversation.txt", made_in(conversation.language, transcript_of(conversation))
    yield f"{conversation}/records.json", records_of(conversation)
    if version := approved_version(conversation):
        yield f"{conversation}/profile.pdf", as_pdf(version)
    if hasattr(conversation, "task"):
        for name, content in files_of_task(conversation.task):
            yield f"{conversation}/{name}", content


def files_of_task(task: Task) -> Iterator[File]:
    yield from pages_of_documents(task)
    yield from pages_of_attachments(
        Attachment.objects.filter(about__task=task, evidence__method=Evidence.Method.LOCATION)
    )
    for receipt in Receipt.objects.filter(payment__task=task):
        yield f"receipt-{receipt.number}.pdf", receipt_pdf(receipt)
    for document in documents_of(task):
        yield f"{document.file_name}.pdf", document_pdf(document)
    for report in task.reports.order_by("version"):
        yield f"report-{report.version}.pdf", report_pdf(Copy(report, Reader.CANDIDATE))
    for order in providers_reports(task, Reader.CANDIDATE):
        yield f"report-{order.provider}-{order.round}.pdf", read_file(order.report_file)


def pages_of_documents(task: Task) -> Iterator[File]:
    for number, document in enumerate(task.documents.screened().order_by("created_at"), 1):
        for page, name in enumerate(document.pages, 1):
            yield f"documents/{number}-{document.kind}-page-{page}.jpg", read_file(name)


def pages_of_attachments(attachments: QuerySet[Attachment]) -> Iterator[File]:
    screened = attachments.filter(status=Attachment.Status.SCREENED).select_related("about")
    for number, attachment in enumerate(screened, 1):
        for page, name in enumerate(attachment.pages, 1):
            yield f"evidence/{number}-{attachment.about.kind}-page-{page}.jpg", read_file(name)


def sealed_files(erasure: Erasure) -> Iterator[File]:
    """An erased conversation's sealed data, for a lawful demand."""
    sealed = erasure.sealed or {}
    yield "records.json", as_json(sealed)
    if hasattr(erasure.conversation, "task"):
        yield from pages_of_documents(erasure.conversation.task)
        yield from pages_of_attachments(Attachment.objects.filter(about__task=erasure.conversation.task))
    for order in sealed.get("bgv.order", []):
        if order["report_file"]:
            yield f"report-{order['provider']}-{order['round']}.pdf", read_file(order["report_file"])


def transcript_of(conversation: Conversation) -> Iterator[bytes]:
    for message in in_pages(conversation.messages.values("seq", "role", "created_at", "text"), "seq"):
        time = timezone.localtime(message["created_at"])
        yield f"{Role(message['role']).label}, {time:%Y-%m-%d %H:%M}\n{message['text']}\n\n".encode()


def as_json(value: Any) -> bytes:
    return json.dumps(value, cls=DjangoJSONEncoder, indent=2, ensure_ascii=False).encode(errors="replace")


class Pipe(RawIOBase):
    """What ZipFile has written since it was last drained."""

    def __init__(self) -> None:
        self.chunks: list[bytes] = []

    def write(self, chunk: Any) -> int:
        self.chunks.append(chunk)
        return len(chunk)

    def drain(self) -> bytes:
        chunks, self.chunks = self.chunks, []
        return b"".join(chunks)


def zipped(files: Iterable[File]) -> Iterator[bytes]:
    """Holds one file, or one part of a file, in memory at a time."""
    pipe = Pipe()
    with ZipFile(pipe, "w") as archive:
        for name, content in files:
            entry = ZipInfo(name, timezone.localtime().timetuple()[:6])
            entry.compress_type = ZIP_DEFLATED
            with archive.open(entry, "w") as file:
                for part in [content] if isinstance(content, bytes) else content:
                    file.write(part)
                    yield pipe.drain()
    yield pipe.drain()
