"""What an accountant would look at."""

import csv
import io
from collections import defaultdict
from decimal import Decimal

from bgv.models import TaxDocument
from bgv.payments.invoice_pdf import document_pdf
from bgv.payments.register import register_rows
from tests.bgv.journey import text_of

KARNATAKA, MAHARASHTRA = "29ABCPE1234F1Z7", "27ABCCE1234F1Z2"


def set_up_operator(settings, gstin=KARNATAKA):
    settings.OPERATOR_NAME, settings.OPERATOR_ADDRESS = "Acme Checks", "1 Fort Road, Bengaluru 560002"
    settings.OPERATOR_GSTIN, settings.SUPPORT_EMAIL = gstin, "help@acme.example"
    settings.EMAIL_URL = "smtp://127.0.0.1"  # the tests' mail backend stays


def documents(**filters):
    return list(TaxDocument.objects.filter(**filters).order_by("created_at", "number"))


def issued():
    return [(each.kind, each.total) for each in documents()]


def printed(document):
    return text_of(document_pdf(document))


def register():
    headings, *rows = register_rows(TaxDocument.objects.all())
    return [dict(zip(headings, row, strict=True)) for row in rows]


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def net(*columns):
    """The register's total, in paise."""
    return int(100 * sum((row[f"Net {column}"] for row in register() for column in columns), Decimal()))


def net_tax():
    return net("CGST", "SGST/UTGST", "IGST")


def assert_gapless(numbers):
    serials = defaultdict(list)
    for number in numbers:
        assert len(number) <= 16
        series, _, serial = number.rpartition("/")
        serials[series].append(int(serial))
    assert all(each == list(range(1, len(each) + 1)) for each in serials.values()), serials
