"""The documents of someone who pays for their own verification."""

from contextlib import suppress
from datetime import UTC, date, datetime

import pytest
from django.core import checks
from django.db import transaction
from django.test import Client
from django.utils import timezone

from bgv.jobs.payments import delete_old_tax_documents
from bgv.models import Package, Receipt, TaxDocument
from bgv.money import Amounts
from bgv.payments import invoices
from bgv.payments.recovery import record_restore
from bgv.payments.tax import Party
from bgv.states import State
from console.privacy.erasure import erase_conversation, purge
from console.privacy.models import Erasure
from core.jobs import enqueue
from tests.bgv.books import KARNATAKA, assert_gapless, documents, issued, net_tax, printed, rows_of, set_up_operator
from tests.bgv.journey import ADDRESS, IDENTITY, Candidate, deliver, text_of
from tests.console.staff import Staff, outcomes
from tests.dialogue import run_jobs

pytestmark = pytest.mark.django_db

EXPORT = "/admin/bgv/taxdocument/export/"
BENGALURU = {"street": "4 Lake Road", "city": "Bengaluru", "state": "Karnataka", "pin_code": "560001"}


@pytest.fixture(autouse=True)
def registered(settings):
    set_up_operator(settings)


def pays(gateway, address=ADDRESS, **how):
    person = Candidate().types_the_card().confirms().claims(address).waits()
    deliver(gateway.pay(gateway.last_link_id, **how))
    return person.waits()


def refund_in_dashboard(gateway, amount=None):
    webhook = gateway.refund_in_dashboard(Receipt.objects.get().capture_id, amount=amount)
    deliver(webhook)
    run_jobs()
    return webhook


def another(receipt, name="Asha"):
    supply = invoices.supply_to(Party(name))
    return invoices.issue_document("invoice", supply, supply.split(100), receipt=receipt, description="A check")


def test_paying_gives_a_tax_invoice_that_only_the_payer_can_open(gateway):
    person = pays(gateway)
    url = person.link("Tax invoice INV/")

    text = text_of(person.opens(url).content)
    assert "invoice" in url
    for fact in ("Acme Checks", "1 Fort Road", KARNATAKA, IDENTITY["name"], "7 Marigold Lane", "998521", "₹499.00"):
        assert fact in text
    for line in ("Place of supply Tamil Nadu (33)", "Reverse charge No", "Taxable value ₹422.88", "IGST 18% ₹76.12"):
        assert line in text
    assert (Client().get(url).status_code, Candidate().opens(url).status_code) == (404, 404)
    assert "Which state" not in person.transcript
    assert person.says("I need an invoice").hears("Here are your invoice").link("Tax invoice") == url


def test_with_no_gstin_nothing_claims_tax(gateway, settings):
    settings.OPERATOR_GSTIN = ""
    person = pays(gateway)
    pdfs = [text_of(person.opens(person.link(label)).content) for label in ("Invoice INV/", "Receipt")]
    person.says("what does it cost?").says("I need an invoice").hears("not registered for GST")

    assert "Total ₹499.00" in pdfs[0]
    assert "tax" not in " ".join([*pdfs, person.transcript]).lower()
    assert (documents()[0].buyer["address"], net_tax()) == ("", 0)


def test_a_receipt_from_before_invoices_is_unchanged_and_gets_none_later(gateway, settings):
    settings.OPERATOR_GSTIN = ""
    person = pays(gateway)
    TaxDocument.objects.all().delete()
    Receipt.objects.update(says_tax_included=True)  # as the migration leaves it

    assert "received, tax included" in text_of(person.opens(person.link("Receipt")).content)
    person.says("I need an invoice").hears("No invoice was issued")
    refund_in_dashboard(gateway)
    assert issued() == []


@pytest.mark.parametrize(("gstin", "is_asked"), [(KARNATAKA, True), ("", False)])
def test_the_state_is_asked_before_payment_of_someone_who_gave_no_address(settings, gstin, is_asked):
    settings.OPERATOR_GSTIN = gstin
    Package.objects.update(check_kinds=["pan"])
    person = Candidate().types_the_card().confirms()
    if is_asked:
        assert not person.hears("Which state").waits().task.payments.exists()
        assert "valid choice" in person.is_refused("billing_state", state="28")
        person.submits("billing_state", state="07")

    assert person.waits().pays_in_sandbox().waits_for_the_sandbox().state == State.REPORT_READY
    assert documents()[0].place_of_supply == ("07" if is_asked else "")


def test_a_state_in_another_script_is_told_by_the_pin_code(gateway):
    pays(gateway, ADDRESS | {"state": "தமிழ்நாடு"})
    assert documents()[0].place_of_supply == "33"


def test_a_union_territory_without_a_legislature_has_utgst(gateway, settings):
    settings.OPERATOR_GSTIN = "04ABCPE1234F1ZJ"
    pays(gateway, BENGALURU | {"state": "Chandigarh", "pin_code": "160017"})
    assert "CGST 9% ₹38.06 UTGST 9% ₹38.06" in printed(documents()[0])


def test_refunds_get_credit_notes_that_undo_the_invoice_as_it_was_issued(gateway, settings):
    person = pays(gateway, BENGALURU)
    settings.OPERATOR_GSTIN = ""
    deliver(refund_in_dashboard(gateway, 20000))
    refund_in_dashboard(gateway)

    invoice, first, last = documents()
    assert [each.amounts for each in (invoice, first, last)] == [
        Amounts(49900, 3806, 3806),
        Amounts(20000, 1525, 1525),
        Amounts(29900, 2281, 2281),
    ]
    assert f"Against Tax invoice {invoice.number} of" in text_of(person.opens(person.looks().link(str(last))).content)
    assert net_tax() == 0


def test_a_refund_has_no_credit_note_until_the_money_has_gone(gateway):
    gateway.refund_status = "pending"
    pays(gateway).says("cancel").says("yes").waits()
    assert issued() == [("invoice", 49900)]

    deliver(gateway.settle_refund(*gateway.refunds, "processed"))
    run_jobs()
    assert issued() == [("invoice", 49900), ("credit_note", 49900)]


def test_neither_a_gateways_fee_nor_a_second_payment_is_a_sale(gateway):
    person = pays(gateway, fee=1178)
    deliver(gateway.pay(gateway.last_link_id))
    person.waits().says("cancel").says("yes").waits()
    assert issued() == [("invoice", 49900), ("credit_note", 49900)]


def test_numbers_begin_again_at_midnight_in_india_on_1_april(gateway, monkeypatch):
    receipt = pays(gateway).task.receipt
    numbers = []
    for minute in (28, 29, 30):
        monkeypatch.setattr(timezone, "now", lambda minute=minute: datetime(2041, 3, 31, 18, minute, tzinfo=UTC))
        numbers.append(another(receipt).number)
    assert numbers == ["INV/40-41/000001", "INV/40-41/000002", "INV/41-42/000001"]


def test_simulated_money_a_rollback_and_a_restore_leave_no_gap_and_repeat_no_number(request):
    Candidate().reaches_pay_now().pays_in_sandbox().waits()
    receipt = pays(request.getfixturevalue("gateway")).task.receipt
    with suppress(ZeroDivisionError), transaction.atomic():
        another(receipt)
        raise ZeroDivisionError
    another(receipt)
    series = record_restore().receipt_series
    another(receipt)

    simulated, *real = documents()
    assert (simulated.number[:4], [each.number[:4] for each in real]) == ("T-I/", ["INV/", "INV/", f"I{series}"[:4]])
    assert "Simulated: no money was taken" in printed(simulated)
    assert_gapless(each.number for each in documents())


def test_an_invoice_outlives_an_erasure_until_the_law_lets_it_go(gateway, monkeypatch):
    person = pays(gateway)
    [invoice], staff = documents(), Staff()
    assert "keep your invoice" in person.task.consent.notice
    person.says("how long is my data kept?").hears(f"tax records until the end of {invoice.keep_until.year}")
    before = printed(invoice)

    erasure = erase_conversation(person.conversation.pk, Erasure.Cause.REQUESTED, actor="person")
    run_jobs()
    purge(erasure)
    assert text_of(staff.opens(invoice.get_absolute_url()).content) == before
    assert IDENTITY["name"] in printed(documents(kind="credit_note")[0])
    assert IDENTITY["name"] not in staff.opens("/admin/bgv/taxdocument/").text

    last_day = datetime.combine(invoice.keep_until, datetime.min.time(), invoices.INDIA)
    for now, left in [(last_day, 2), (last_day.replace(year=last_day.year + 1, month=1, day=1), 0)]:
        monkeypatch.setattr(invoices, "trusted_now", lambda now=now: now)
        enqueue(delete_old_tax_documents)
        run_jobs()
        assert TaxDocument.objects.count() == left


def test_a_simulated_invoice_goes_with_the_rest_of_an_erased_conversation():
    person = Candidate().gets_a_report()
    assert issued() == [("invoice", 49900)]
    purge(erase_conversation(person.conversation.pk, Erasure.Cause.REQUESTED, actor="person"))
    assert issued() == []


def test_the_accountants_csv_has_one_period_of_real_documents_with_names_as_text(
    request, django_assert_max_num_queries
):
    Candidate().reaches_pay_now().pays_in_sandbox().waits()
    gateway, staff = request.getfixturevalue("gateway"), Staff()
    receipt = pays(gateway).task.receipt
    deliver(gateway.refund_in_dashboard(receipt.capture_id))
    run_jobs()
    TaxDocument.objects.filter(pk=another(receipt).pk).update(issued_on=date(2020, 1, 1))
    for _ in range(30):
        another(receipt, '=HYPERLINK("x")')

    month = f"{timezone.localdate():%Y-%m}"
    with django_assert_max_num_queries(12):
        rows = rows_of(staff.opens(EXPORT, period=month, records="documents", money="real"))
    assert (len(rows), rows[2]["Recipient"]) == (32, '\'=HYPERLINK("x")')
    assert [rows[0][name] for name in ("Place of supply", "Taxable value", "GSTR-1")] == [
        "33-Tamil Nadu",
        "422.88",
        "B2CS",
    ]
    assert [rows[1][name] for name in ("Document", "IGST", "Net IGST")] == ["Credit note", "76.12", "-76.12"]
    assert outcomes("invoices.exported") == [f"{month} documents real"]
    assert "valid choice" in staff.opens(EXPORT, period="0000-13", records="documents", money="real").text


@pytest.mark.parametrize(("name", "value"), [("OPERATOR_GSTIN", "29ABCPE1234F1Z8"), ("INVOICE_SAC", "9985")])
def test_a_setting_that_would_spoil_every_invoice_stops_the_start(settings, name, value):
    setattr(settings, name, value)
    assert [name in each.msg for each in checks.run_checks() if each.id == "bgv.E001"] == [True]
