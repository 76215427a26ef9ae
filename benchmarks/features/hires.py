"""An employer with many hires: inviting them, following their checks, and paying for them."""

import io
from datetime import date
from math import ceil
from uuid import uuid4

import xlsxwriter
from django.conf import settings
from django.db import transaction
from django.test import Client
from django.utils import timezone

from benchmarks import console
from benchmarks.features.timings import Timings, browser, fetch
from bgv.models import Check, Consent, Package, Task
from bgv.models.checks import Decision, Step
from chat.models import Conversation
from console.demo.people import run_jobs
from console.queues.catalogue import BY_SLUG, WITH_OTHERS
from core.jobs import enqueue
from core.jobs.running import attempt
from core.models import Email, Job
from core.signin import account_for
from employers import integrations, invoicing
from employers.models import Invitation, Organisation
from employers.transfers import add_transfer
from employers.views.phone_links import LINKS_ON_A_PAGE

HEADINGS = ["Candidate Name", "Email ID", "Mobile No", "Emp Code", "DOJ", "Branch", "Grade", "Manager"]
JOBS = {"employers.send_next_rows": "make the invitations", "core.send_emails": "write the emails"}


def spreadsheet(count: int, *, has_emails: bool) -> io.BytesIO:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd/mm/yyyy"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADINGS)
        for n in range(1, count + 1):
            email, kept = f"hire{n}@example.com" if has_emails else "", [f"Depot {n % 40}", f"G{n % 5}", f"M{n % 200}"]
            sheet.write_row(n, 0, [f"Hire {n}", email, 9876500000 + n, n, date(2027, 1, 4), *kept])
    file.seek(0)
    file.name = "hires.xlsx"
    return file


class Employer:
    def __init__(self) -> None:
        self.organisation = Organisation.objects.create(name="Kaveri", simulated=True, status="approved")
        user = account_for("hr@example.com")
        self.member = self.organisation.members.create(email=user.email, user=user, joined_at=timezone.now())
        self.client, self.board = browser(user), self.organisation.get_absolute_url()

    @transaction.atomic
    def pay_for(self, count: int) -> None:
        amount = count * Package.objects.get().price
        add_transfer(
            self.organisation, amount=amount, tax_deducted=0, reference=uuid4().hex, received_on=timezone.localdate()
        )

    def invite(self, timings: Timings, count: int, *, has_emails: bool, keep: str = "") -> None:
        self.pay_for(count + 10)
        upload = {"file": spreadsheet(count, has_emails=has_emails), "package": Package.objects.get().pk}
        with timings.of("upload and preview"):
            self.client.post(f"{self.board}invite/", upload, follow=True)
        with timings.of("confirm"):
            self.client.post(f"{self.organisation.batches.get().get_absolute_url()}confirm/", {"keep": list(keep)})
        while job := Job.objects.filter(status=Job.Status.QUEUED).order_by("due_at").first():
            with timings.of(JOBS.get(job.name, "confirm")):
                attempt(job.pk)
        assert self.organisation.invitations.count() == count
        assert not Email.objects.filter(sent_at=None).exists()

    def time_the_board(self, timings: Timings, search: str) -> None:
        pages = {"the board": "", "search the board": search, "export": "candidates.csv"}
        timings.pages(self.client, {step: self.board + address for step, address in pages.items()})


def invitations(timings: Timings, count: int) -> None:
    employer = Employer()
    employer.invite(timings, count, has_emails=True)
    employer.time_the_board(timings, "?q=hire+7")
    key = integrations.make_key(employer.member, seen=integrations.fingerprint(employer.organisation))
    api, orders = Client(SERVER_NAME=settings.HOST, headers={"Authorization": f"Bearer {key}"}), "/api/clients/orders/"

    def order() -> None:
        unique = uuid4().int % 10**8
        hire = {"name": "Asha Rao", "email": f"{unique}@example.com", "phone": f"91{unique:08}"}
        assert api.post(orders, hire | {"reference": f"R{unique}"}, "application/json").status_code == 201

    timings.repeat("API: order", order)
    middle = employer.organisation.invitations.order_by("created_at")[count // 2]
    timings.pages(api, {"API: list 100": f"{orders}?after={middle.pk}", "API: list a step": f"{orders}?step=report"})


def links(timings: Timings, count: int) -> None:
    """Nobody has an email, and three more columns are kept."""
    employer = Employer()
    employer.invite(timings, count, has_emails=False, keep="FGH")
    employer.time_the_board(timings, "?column:Branch=Depot+1")
    with timings.of("all the QR codes"):
        for page in range(ceil(count / LINKS_ON_A_PAGE)):
            fetch(employer.client, f"{employer.board}links/?page={page + 1}")


def checks(timings: Timings, count: int) -> None:
    """Each hire has four checks. Half have their report, and the others' checks wait for staff."""
    employer, admin = Employer(), browser()
    employer.invite(Timings(), count, has_emails=False)
    numbers = [10 * n + 1 for n in range(count)]
    with transaction.atomic():
        chats = [{"id": console.key("c", n), "reference": f"VD-{n}"} for n in numbers]
        for state, half in ("COMPLETED", chats[::2]), ("VERIFICATION_IN_PROGRESS", chats[1::2]):
            console.insert("chat.Conversation", half, agent="bgv", state=state, visitor=uuid4())
        console.load_verifications(numbers)
        for hire, task in zip(Invitation.objects.all(), Task.objects.all(), strict=True):
            Consent.objects.create(task=task, recipient=employer.organisation.name)
            Invitation.objects.filter(pk=hire.pk).update(task=task)
    waiting = Check.objects.filter(task__conversation__state="VERIFICATION_IN_PROGRESS")
    waiting.update(step=Step.CLAIMED, outcome="")
    decision = Decision("major_discrepancy", "No record.", "Our staff", "staff:meera", timezone.now().isoformat())
    waiting.filter(kind="education").update(step=Step.SECOND_REVIEW, pending=decision._asdict())
    employer.time_the_board(timings, "?view=stuck")
    for step in "a digest of the late", "look for more news":
        enqueue("employers.look_for_updates")
        with timings.of(step):
            run_jobs("employers.look_for_updates")
    assert employer.member.update_emails.count() == 1
    queues = {"checks to do": BY_SLUG["checks"], "second reviews": BY_SLUG["reviews"], "with others": WITH_OTHERS}
    timings.pages(admin, {step: queue.url for step, queue in queues.items()} | {"the dashboard": "/admin/"})


def invoices(timings: Timings, count: int) -> None:
    """A year of one client, who pays for ten hires at a time."""
    employer, admin = Employer(), browser()
    organisation, package = employer.organisation, Package.objects.get()
    task, batch = Task(conversation=Conversation(), package_name=package.name), organisation.batches.create()
    terms = {"name": "Hire", "batch": batch, "package": package, "price": package.price, "expires_at": timezone.now()}

    def invoice() -> None:
        invoicing.invoice_hire(organisation, organisation.invitations.create(**terms), task)

    with transaction.atomic():
        for number in range(count):
            if number % 10 == 0:
                employer.pay_for(10)
            invoice()
    employer.pay_for(10)
    timings.repeat("issue one", invoice)
    register, board = "/admin/bgv/taxdocument/", employer.board
    export = f"{register}export/?period={timezone.localdate():%Y-%m}&records=documents&money=simulated"
    timings.pages(employer.client, {"the billing page": f"{board}billing/", "the client's CSV": f"{board}invoices.csv"})
    pages = {"the admin's list": register, "the admin's search": f"{register}?q=000007", "the register's CSV": export}
    timings.pages(
        admin, pages | {"the client in the admin": f"/admin/employers/organisation/{organisation.pk}/change/"}
    )
