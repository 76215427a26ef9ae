"""The operator's brand, from the admin's page to everywhere that shows it."""

import gzip
import re
from email import message_from_bytes, policy
from hashlib import sha256

import pypdfium2
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from bgv.models import Receipt, Report, SourceRequest
from bgv.models.invoices import TaxDocument
from bgv.payments.invoice_pdf import document_pdf
from bgv.reports.pdfs import receipt_pdf, report_pdf
from bgv.reports.sharing import Copy, Reader
from core.email import folder, send, send_emails
from core.logos import MAX_LOGO_BYTES
from core.models import AuditEntry, Email
from core.models.brand import DEFAULT_COLOUR, get_brand
from tests.console.demo import demo, own_files  # noqa: F401
from tests.console.staff import REPEAT, STALE, Staff
from tests.onboarding.brochures import logo_of
from tests.queries import queries_of

pytestmark = pytest.mark.django_db

PAGE = "/admin/core/brand/"
BLUE = "#1a56db"


def upload(content=None):
    return SimpleUploadedFile("logo.png", content or logo_of())


@pytest.fixture
def staff():
    return Staff()


def saves(staff, **data):
    assert staff.opens_form(PAGE).send(**data).status_code == 302


def test_the_logo_and_colour_reach_the_pages_and_the_widgets_button_and_can_be_taken_off(staff, client):
    saves(staff, colour=" 1A56DB ", upload=upload())
    assert AuditEntry.objects.get(action="brand.changed").reason == "upload, colour"
    home = client.get("/")
    assert "unsafe" not in home["Content-Security-Policy"]
    icon, stylesheet, logo = dict.fromkeys(re.findall(r'"(/brand/[^"]+)"', home.text))
    assert BLUE in client.get(icon).text
    assert f"--fill: light-dark({BLUE}," in client.get(stylesheet).text
    assert client.get(logo).content == get_brand().logo_jpeg
    script = client.get("/widget.js", headers={"Accept-Encoding": "gzip"}).content
    assert f"background: {BLUE}; color: #ffffff".encode() in gzip.decompress(script)

    saves(staff, colour=BLUE)
    assert client.get(logo).status_code == 200
    saves(staff, colour="", remove_logo="on")
    assert (client.get(logo).status_code, get_brand().colour) == (404, DEFAULT_COLOUR)
    assert not re.search(r"/brand/\w+\.(css|jpg)", client.get("/").text)


def test_each_language_has_its_own_welcome_or_else_the_built_in_one(staff):
    english, hindi = Client(), Client(headers={"Accept-Language": "hi"})
    saves(staff, welcome_en="<b>Namaste</b>\r\nfrom {{ us }}")
    assert "&lt;b&gt;Namaste&lt;/b&gt;<br>from {{ us }}" in english.get("/").text
    assert "Namaste" in Client().post("/api/conversations/", {}, content_type="application/json").text
    assert "Namaste" not in hindi.get("/").text
    saves(staff, welcome_hi="पधारिए")
    assert "पधारिए" in hindi.get("/").text
    assert "Choose one, or say it in your own words." in english.get("/").text


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        ({"colour": "red; } body { display: none"}, "hex code"),
        ({"upload": b"%PDF-1.7"}, "No logo could be read"),
        ({"upload": logo_of("white", "white")}, "No logo could be read"),
        ({"upload": logo_of() + bytes(MAX_LOGO_BYTES)}, "over 3 MB"),
        ({"welcome_en": "a" * 501}, "at most 500"),
    ],
    ids=["colour", "no picture", "blank", "large", "long"],
)
def test_what_will_not_do_is_refused_and_nothing_is_saved(staff, data, problem):
    data = {name: upload(value) if name == "upload" else value for name, value in data.items()}
    assert problem in staff.opens_form(PAGE).is_refused(**{"colour": BLUE} | data).text
    assert get_brand().colour == DEFAULT_COLOUR


@pytest.mark.parametrize("change", ["colour", "upload", "welcome_hi"])
def test_a_stale_form_overwrites_nothing(staff, change):
    stale = staff.opens_form(PAGE)
    saves(Staff("ravi"), **{change: {"colour": BLUE, "upload": upload(), "welcome_hi": "पधारिए"}[change]})
    theirs = get_brand()
    refused = stale.is_refused(welcome_en="Hello", upload=upload(logo_of("red")))
    assert STALE in refused.text
    assert "choose its file again" in refused.text
    assert (get_brand().logo, get_brand().welcomes) == (theirs.logo, theirs.welcomes)


def test_a_repeated_form_does_nothing(staff):
    form = staff.opens_form(PAGE)
    form.send(colour=BLUE)
    assert REPEAT in form.is_refused(colour=BLUE).text


def test_the_preview_shows_what_was_entered_and_saves_nothing(staff):
    data = {"colour": "#fd0", "upload": upload(), "welcome_hi": "पधारिए"}
    preview = staff.browser.post(f"{PAGE}preview/", data).text
    assert all(part in preview for part in ("--fill: light-dark(#ffdd00", "data:image/jpeg", "पधारिए"))
    assert (get_brand().colour, get_brand().logo, get_brand().welcomes) == (DEFAULT_COLOUR, "", {})


def test_an_email_that_was_already_queued_gets_the_brand_and_peoples_text_stays_text(staff, settings, tmp_path):
    settings.DATA_DIR, settings.EMAIL_BACKEND = tmp_path, "core.email.FolderBackend"
    link = f"{settings.PUBLIC_URL}/sign-in/abc/"
    body = f"Hello <img src=x> https://other.example/,\nhttps://other.example/\n\nOpen this:\n{link}"
    email = Email.objects.create(recipient="asha@example.com", subject="A <b> & B", body=body)
    saves(staff, colour=BLUE, upload=upload())
    send(email)
    message = message_from_bytes((folder() / f"{email.pk}.eml").read_bytes(), policy=policy.default)
    html, [logo] = message.get_body(["html"]).get_content(), message.iter_attachments()
    assert message.get_content_type() == "multipart/related"
    assert message.get_body(["plain"]).get_content() == body
    assert logo.get_content() == get_brand().logo_jpeg
    assert re.findall(r'(?:src|href)="([^"]+)', html) == [f"cid:{logo['Content-ID'].strip('<>')}", link]
    assert all(part in html for part in (BLUE, "&lt;img src=x&gt;", "A &lt;b&gt; &amp; B"))


def test_a_batch_of_emails_reads_the_brand_once(staff, mailoutbox):
    saves(staff, colour=BLUE)
    emails = [Email.objects.create(recipient=f"{name}@example.com", subject="Hello", body="Hello") for name in "abc"]
    queries = queries_of(lambda: send_emails([email.pk for email in emails]))
    assert sum("core_brand" in sql for sql in queries) == 1
    assert [BLUE in message.alternatives[0].content for message in mailoutbox] == [True] * 3


def colours_in(pdf):
    picture = pypdfium2.PdfDocument(pdf)[0].render().to_pil().convert("RGB")
    return {colour for _count, colour in picture.getcolors(picture.width * picture.height)}


@pytest.mark.usefixtures("demo")
def test_documents_and_sources_pages_get_the_brand_and_an_earlier_pdf_stays_authentic(staff, client):
    report = Report.objects.first()
    before = report_pdf(Copy(report, Reader.CANDIDATE))
    saves(staff, colour=BLUE, upload=upload(logo_of("red")))
    after = report_pdf(Copy(report, Reader.CANDIDATE))
    assert before != after
    page = client.get(f"/authentic/{report.code}/").text
    assert all(sha256(pdf).hexdigest() in page for pdf in (before, after))

    for pdf in after, receipt_pdf(Receipt.objects.first()), document_pdf(TaxDocument.objects.first()):
        colours = colours_in(pdf)
        assert any(blue > 200 and red < 60 for red, _green, blue in colours)
        assert any(red > 230 and green < 60 for red, green, _blue in colours)
    token = SourceRequest.objects.filter(status=SourceRequest.Status.SENT).first().token
    page = client.get(f"/sources/{token}/").text
    assert all(url in page for url in (get_brand().logo_url, get_brand().stylesheet_url))
