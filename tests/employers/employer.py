"""An HR manager and her hires, each in a browser of their own."""

import csv
import html
import io
import re

import xlsxwriter
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from bgv.checks.results import begin_check
from bgv.models import Package
from core.models import Email
from core.signin import account_for, make_sign_in_link
from employers.models import Batch, Invitation, Organisation
from tests.bgv.journey import EMAIL, IDENTITY, Candidate, deliver, path_of
from tests.dialogue import Person, run_jobs
from tests.onboarding.founders import details_for

PRICE = 49900
BILLING = {"legal_name": "Kaveri Foods Private Limited", "billing_address": "4 Temple Road, Mysuru", "state": "29"}
ILAKKIYA = f"Ilakkiya Ilangovan, {EMAIL}"


def text(response):
    return " ".join(html.unescape(strip_tags(response.text)).split())


def emails_to(address):
    return list(Email.objects.filter(recipient=address).order_by("pk"))


def link_for(address):
    return path_of(re.search(r"http\S+", emails_to(address)[-1].body)[0])


def people(count, start=0):
    return "\n".join(f"Hire, hire{number}@example.com" for number in range(start, start + count))


def workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd/mm/yyyy", "strings_to_formulas": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


class InBrowser(Person):
    """Owns its conversation by a cookie, not a token."""

    headers = {}

    def takes_up(self, client, conversation_url):
        self.client = client
        return self.join(conversation_url.split("/")[2], None)


class Employer(InBrowser):
    """Has an approved profile."""

    def __init__(self, company="Kaveri Foods"):
        self.company, client = company, Client()
        self.takes_up(client, client.post(reverse("chat:start"), {"agent": "onboarding"}).url)
        self.submits("details", **details_for() | {"company_name": company})
        self.says("yes").waits().says("We make millet snacks.").presses("Skip the rest").waits().presses("Approve")
        self.set_up_page = self.link("Verify your hires")

    def asks_for_a_code(self, email, details=None, **request):
        details = BILLING | {"name": self.company, "email": email} | (details or {})
        return self.client.post(self.set_up_page, details, follow=True, **request)

    def confirms(self, email="asha@kaveri.example", **details):
        self.email, self.code_page = email, self.asks_for_a_code(email, details)
        code = re.search(r"\d{6}", emails_to(email)[-1].body)[0]
        assert self.client.post(self.set_up_page, {"code": code}).status_code == 302
        return self

    def signs_in(self):
        self.client.post(make_sign_in_link(account_for(self.email), "/"))
        return self

    @property
    def organisation(self):
        return Organisation.objects.filter(conversation=self.id).latest("created_at")

    def address(self, name, *records):
        return reverse(f"employers:{name}", args=[self.organisation.pk, *(record.pk for record in records)])

    def reads(self, name, *records, **query):
        response = self.client.get(self.address(name, *records), query)
        assert response.status_code == 200
        return text(response)

    def posts(self, name, *records, **data):
        return text(self.client.post(self.address(name, *records), data, follow=True))

    def gives(self, way, **data):
        data = {"package": Package.objects.get(is_default=True).pk, **data}
        response = self.client.post(f"{self.address('invite')}?way={way}", data, follow=True)
        self.page = text(response)
        return Batch.objects.get(pk=response.context["batch"].pk) if response.redirect_chain else None

    def pastes(self, lines):
        return self.gives("paste", people=lines)

    def uploads(self, content):
        return self.gives("file", file=SimpleUploadedFile("hires.csv", content))

    def is_shown(self, batch):
        """What the list's Confirm button carries."""
        found = re.search(r'name="shown" value="(\w+)"', self.client.get(self.address("batch", batch)).text)
        return found[1] if found else ""

    def asks_to_pay(self, batch):
        self.posts("confirm", batch, shown=self.is_shown(batch))
        run_jobs()
        batch.refresh_from_db()
        return batch.payment

    def pays_for(self, batch):
        if payment := self.asks_to_pay(batch):
            assert self.client.post(path_of(payment.url), follow=True).status_code == 200
            run_jobs()
        return list(batch.invitations.order_by("email"))

    def pays_at(self, gateway, batch, **how):
        deliver(gateway.pay(self.asks_to_pay(batch).link_id, **how))
        run_jobs()

    def has_credit_for(self, count, gateway=None):
        batch = self.pastes(people(count, start=900))
        if gateway:
            self.pays_at(gateway, batch)
        else:
            self.pays_for(batch)
        for invitation in batch.invitations.all():
            self.posts("revoke", invitation)
        return self.organisation

    def exports(self, **query):
        content = self.client.get(self.address("export"), query).content.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(content)))

    def invites(self, lines=ILAKKIYA):
        return self.pays_for(self.pastes(lines))


class Hire(InBrowser, Candidate):
    """Has followed the latest link to this address."""

    def __init__(self, email=EMAIL):
        self.email, client = email, Client()
        self.takes_up(client, client.post(link_for(email)).url)

    @property
    def invitation(self):
        return Invitation.objects.get(task__conversation=self.id)

    def gives_details(self, **identity):
        return self.submits("identity", **IDENTITY | {"email": self.email} | identity).claims()

    def has_a_check_begun(self):
        self.types_the_card().gives_details().waits()
        with self.turn() as turn:
            begin_check(turn, self.task.checks.first())
        return self

    def gets_a_report(self, **identity):
        return self.types_the_card().gives_details(**identity).waits_for_the_sandbox()
