"""What the vouchers of bank transfers say, and how they are numbered."""

# ruff: noqa: F811

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from threading import Barrier

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.utils import timezone

from bgv.checks.refunds import refund_task
from bgv.models import BankTransfer
from employers.transfers import record_transfer
from tests.bgv.books import documents, net_tax, printed
from tests.dialogue import run_jobs
from tests.employers.employer import ILAKKIYA, PRICE, Employer, Hire
from tests.employers.test_invoices import BY_STAFF, finishes
from tests.employers.test_transfers import entry, hr, meera, records  # noqa: F401

pytestmark = pytest.mark.django_db


def test_a_correction_after_an_invoice_does_not_call_the_right_entry_a_mistake(hr, meera):
    wrong = records(meera, hr)
    hr.posts("confirm", hr.pastes(ILAKKIYA))
    run_jobs()
    finishes()
    meera.takes_step("correct_transfer", wrong, **entry(reference="UTR447101"))

    assert [each.description for each in documents(kind="refund_voucher")] == [
        "Advance cancelled: it was entered by mistake",
        f"Advance applied to invoices that were paid from receipt {wrong.receipt}, which is cancelled",
    ]
    assert (hr.organisation.balance, net_tax()) == (PRICE, 15224)


def test_a_price_that_comes_back_does_not_claim_the_transfers_tds_again(hr, meera):
    records(meera, hr)
    hr.posts("confirm", hr.pastes(ILAKKIYA))
    run_jobs()
    with Hire().has_a_check_begun().says("withdraw my consent").turn() as turn:
        refund_task(turn, "the order in flight had failed")
    assert ["TDS" in printed(each) for each in documents(kind="receipt_voucher")] == [True, False]


@pytest.mark.django_db(transaction=True)
def test_transfers_recorded_at_once_share_no_reference_and_no_number(hr):
    other = Employer("Other Ltd").confirms("hr@other.example")
    start = Barrier(4)

    def record(organisation, reference):
        sums = {"amount": PRICE, "tax_deducted": 0, "received_on": timezone.localdate()}
        start.wait()
        with closing(connection), suppress(ValidationError):
            record_transfer(organisation, reference=reference, **sums, **BY_STAFF)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(record, [hr.organisation, other.organisation] * 2, ["UTR001", "UTR001", "UTR002", "UTR003"]))

    assert sorted(each.reference for each in BankTransfer.objects.all()) == ["UTR001", "UTR002", "UTR003"]
    assert [each.number[-6:] for each in documents()] == ["000001", "000002", "000003"]
