"""A candidate who knows the way, so that a test can begin at the step it is about."""

import re
from io import BytesIO
from urllib.parse import urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from bgv.models import Task
from chat.turns import open_turn
from core.models import Email
from core.pdf import FONTS
from tests.dialogue import Person
from tests.live import ROOT

CARDS = ROOT / "benchmarks/cases/cards"
E_PAN = "042.pdf"  # has a text layer, so it is read without OCR
IDENTITY = {"pan": "FQZPI3333P", "name": "ILAKKIYA ILANGOVAN", "birth_date": "1980-05-13"}
EMAIL = "ilakkiya@example.com"
ADDRESS = {
    "street": "7 Marigold Lane",
    "city": "Madurai",
    "district": "Madurai",
    "state": "Tamil Nadu",
    "pin_code": "625001",
}
EMPLOYMENT = {"employer": "Kestrel Logistics", "role": "Planner", "started": "2019-04-01"}
EDUCATION = {"institution": "Vaigai College", "qualification": "B.Sc.", "year": 2001}
AADHAAR_LINES = ["Government of India", "Unique Identification Authority of India", "Aadhaar", "2345 6789 0124"]
WEBHOOKS_ONLY = {"only": "bgv.work_on_payment_webhook"}


def upload(content, name="upload.pdf"):
    return SimpleUploadedFile(name, (CARDS / content).read_bytes() if isinstance(content, str) else content)


def text_pdf(*lines):
    import typst

    source = "#set page(width: 12cm, height: 8cm)\n" + "\n\n".join(f'#"{line}"' for line in lines)
    return typst.compile(source.encode(), font_paths=[FONTS], ignore_system_fonts=True)


def pan_card(pan="FQZPI3333P", name="ILAKKIYA ILANGOVAN", born="13/05/1980"):
    heading = ["INCOME TAX DEPARTMENT", "Permanent Account Number Card", pan]
    return text_pdf(*heading, "Name", name, "Father's Name", "PALANIVEL ILANGOVAN", "Date of Birth", born)


def damaged_picture():
    picture = BytesIO()
    Image.new("RGB", (50, 50)).save(picture, "PNG")
    return picture.getvalue()[:20] + bytes(300)


def text_of(pdf):
    import pypdfium2

    return " ".join(" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf))


def path_of(url):
    return urlsplit(url)._replace(scheme="", netloc="").geturl()


class Candidate(Person):
    def __init__(self):
        super().__init__("bgv")

    @property
    def task(self):
        return Task.objects.get(conversation=self.id)

    @property
    def emails(self):
        return list(Email.objects.filter(conversation_id=self.id).order_by("pk"))

    @property
    def code(self):
        return re.search(r"\d{6}", self.emails[-1].body)[0]

    @property
    def transcript(self):
        return "\n".join(message["text"] for message in self.looks().messages)

    def turn(self, actor="staff:meera"):
        return open_turn(self.conversation.pk, actor)

    def uploads(self, card=E_PAN):
        return self.submits("pan_upload_modal", files={"file": upload(card)}, consent="on", is_own_card="on").waits()

    def types_the_card(self):
        """The quickest way past the card: the reader gives up on a damaged file at once."""
        return self.uploads(damaged_picture()).presses("Type the details")

    def confirms(self, **changes):
        return self.submits("identity", **IDENTITY | {"email": EMAIL} | changes).submits("email_code", code=self.code)

    def claims(self, address=ADDRESS, employment=EMPLOYMENT, education=EDUCATION):
        return self.submits("address", **address).submits("employment", **employment).submits("education", **education)

    def reaches_pay_now(self, **identity):
        return self.types_the_card().confirms(**identity).claims().waits()

    def pays_in_sandbox(self):
        assert self.client.post(path_of(self.link("Pay Now"))).status_code == 302
        return self

    def waits_for_the_sandbox(self):
        return self.waits().waits(early=True)

    def gets_a_report(self, **identity):
        return self.reaches_pay_now(**identity).pays_in_sandbox().waits_for_the_sandbox()

    def reads_report(self):
        response = self.opens(self.link("View Report"))
        assert response.status_code == 200
        self.looks()
        return response.content.decode()

    def is_refused(self, action, files=None, **data):
        """The form's errors, as one text."""
        response = self.sends(action=action, data=data, files=files)
        assert response.status_code == 400, response.content
        return str(response.json())


def deliver(webhook, to="razorpay"):
    return Client().post(f"/webhooks/{to}/", webhook.body, content_type="application/json", headers=webhook.headers)


def by_staff(person, step, kind=None, **arguments):
    about = [person.task.checks.get(kind=kind)] if kind else []
    with person.turn() as turn:
        step(turn, *about, reason="Testing", **arguments)
    return person.looks()


def refunded(gateway):
    return [refund["amount"] for refund in gateway.refunds.values() if refund["status"] != "failed"]
