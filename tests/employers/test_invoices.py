"""A client's vouchers and invoices, and that they agree with the ledger and the receipts."""

from contextlib import suppress
from random import Random

import pytest
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db.models import Sum
from django.utils import timezone

from bgv.checks.refunds import refund_task
from bgv.checks.results import record_outcome
from bgv.models import BankTransfer, Outcome, Package, Receipt, Refund, TaxDocument
from bgv.money import Amounts
from employers import batches, credit, invitations, transfers
from employers.models import Invitation, Organisation
from tests.bgv.books import (
    KARNATAKA,
    MAHARASHTRA,
    assert_gapless,
    documents,
    issued,
    net,
    net_tax,
    printed,
    register,
    rows_of,
    set_up_operator,
)
from tests.bgv.journey import EMAIL, deliver, refunded, text_of
from tests.dialogue import run_jobs
from tests.employers.employer import ILAKKIYA, PRICE, Employer, Hire, people

BY_STAFF = {"actor": "staff:meera", "reason": "Asked"}


@pytest.fixture
def client_(real, settings):
    """Registered in Maharashtra, with an operator in Karnataka."""
    set_up_operator(settings)
    Organisation.objects.update(legal_name="Kaveri Pvt Ltd", gstin=MAHARASHTRA, state="27", billing_address="9 Mill St")
    return real


def finishes(email=EMAIL):
    hire = Hire(email).types_the_card().gives_details().waits()
    for check in hire.task.checks:
        with hire.turn() as turn:
            record_outcome(turn, check, Outcome.VERIFIED, "As stated.", by="Staff", staff="staff:meera")
    assert hire.task.reports.exists()
    return hire


def test_a_payment_gets_a_voucher_and_a_report_an_invoice_that_sets_its_tax_off(client_, gateway):
    client_.pays_at(gateway, client_.pastes(f"{ILAKKIYA}\n{people(1)}"))
    hire = finishes()

    voucher, invoice = documents()
    assert (voucher.amounts, invoice.amounts) == (Amounts(99800, igst=15224), Amounts(49900, igst=7612))
    assert net_tax() == 15224
    text = text_of(client_.client.get(client_.address("invoice", invoice)).content)
    for fact in ("Tax invoice", "Kaveri Pvt Ltd", "9 Mill St", MAHARASHTRA, "Maharashtra (27)", voucher.number):
        assert fact in text
    assert "ilakkiya" not in text.lower()
    assert f"{invoice} Ilakkiya Ilangovan ₹499" in client_.reads("billing")
    assert [row["Number"] for row in rows_of(client_.client.get(client_.address("invoices-csv")))] == [
        voucher.number,
        invoice.number,
    ]
    other = Employer("Other Ltd").confirms("hr@other.example")
    assert other.client.get(other.address("invoice", invoice)).status_code == 404
    assert hire.opens(invoice.get_absolute_url()).status_code == 404


def test_a_client_with_no_billing_details_is_told_before_it_pays(client_):
    client_.pastes(ILAKKIYA)
    assert "invoices lack" not in client_.page
    Organisation.objects.update(legal_name="")
    client_.pastes(people(1))
    assert "Your invoices lack your legal name" in client_.page


def test_a_revocation_needs_no_document_and_refunded_credit_gets_a_refund_voucher(client_, gateway):
    credit.refund_credit(client_.has_credit_for(2, gateway), amount=20000, **BY_STAFF)
    assert issued() == [("receipt_voucher", 99800)]
    run_jobs()

    voucher, refund = documents()
    assert (refund.kind, refund.amounts) == ("refund_voucher", Amounts(20000, igst=3051))
    assert f"Against Receipt voucher {voucher.number} of" in printed(refund)


def test_a_hire_who_stops_after_a_check_has_begun_is_invoiced_and_credited_if_the_price_comes_back(client_, gateway):
    client_.pays_at(gateway, client_.pastes(ILAKKIYA))
    hire = Hire().has_a_check_begun().says("withdraw my consent")
    assert issued() == [("receipt_voucher", PRICE), ("invoice", PRICE)]

    for _ in range(2):
        with hire.turn() as turn:
            refund_task(turn, "the order in flight had failed")
    assert issued()[2:] == [("credit_note", PRICE), ("receipt_voucher", PRICE)]
    assert net_tax() == 7612


def test_a_client_that_moves_has_its_advance_undone_in_the_heads_that_it_bore(client_, gateway):
    client_.pays_at(gateway, client_.pastes(ILAKKIYA))
    Organisation.objects.update(gstin=KARNATAKA, state="29")
    finishes()
    assert (net("IGST"), net("CGST"), net("SGST/UTGST")) == (0, 3806, 3806)


def test_with_no_gstin_there_are_no_vouchers_and_no_word_of_tax(client_, gateway, settings):
    settings.OPERATOR_GSTIN = ""
    batch = client_.pastes(ILAKKIYA)
    assert "tax" not in client_.page.lower()
    client_.pays_at(gateway, batch)
    finishes()

    assert issued() == [("invoice", PRICE)]
    assert "tax" not in f"{printed(documents()[0])} {client_.reads('billing')}".lower()


def test_credit_from_before_the_operator_registered_is_taxed_on_its_invoice(client_, gateway, settings):
    settings.OPERATOR_GSTIN = ""
    client_.pays_at(gateway, client_.pastes(ILAKKIYA))
    settings.OPERATOR_GSTIN = KARNATAKA
    finishes()
    assert (issued(), net_tax()) == ([("invoice", PRICE)], 7612)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("gstin_then", "tax_now"), [(KARNATAKA, 0), ("", 7612)])
def test_credit_from_before_invoices_is_taxed_only_if_it_was_not_then(client_, gateway, settings, gstin_then, tax_now):
    settings.OPERATOR_GSTIN = gstin_then
    client_.pays_at(gateway, client_.pastes(f"{ILAKKIYA}\n{people(3)}"))
    finishes("hire0@example.com")
    client_.posts("revoke", Invitation.objects.get(email="hire1@example.com"))
    credit.refund_credit(client_.organisation, amount=10000, **BY_STAFF)  # still under way at the upgrade

    call_command("migrate", "bgv", "0024", verbosity=0)
    call_command("migrate", verbosity=0)
    settings.OPERATOR_GSTIN = KARNATAKA
    assert (issued(), [each.amount for each in client_.organisation.advances.all()]) == ([], [3 * PRICE])

    finishes()
    [invoice] = [row for row in register() if row["Document"] == "Tax invoice"]
    assert (invoice["Against"][:8], invoice["IGST"] * 100, invoice["Net IGST"] * 100) == ("R-000001", 7612, tax_now)
    assert len(documents(kind="refund_voucher")) == bool(gstin_then)
    assert client_.organisation.advances.get().used == PRICE + 10000


class Trade:
    """Each step does nothing if there is nothing to do it to."""

    def __init__(self, employer, gateway, seed):
        self.employer, self.organisation, self.gateway = employer, employer.organisation, gateway
        self.random, self.count, self.was_overdrawn = Random(seed), 0, False

    def any_of(self, things):
        things = list(things)
        return [self.random.choice(things)] if things else []

    def unopened(self):
        return Invitation.objects.standing().filter(task=None).order_by("email")

    def a_sum(self, at_most=150000):
        return self.random.randint(100, max(at_most, 100))

    def entry(self):
        self.count += 1
        amount = self.a_sum()
        deducted = self.random.choice([0, amount // 49])
        return {
            "amount": amount,
            "tax_deducted": deducted,
            "reference": f"UTR{self.count}",
            "received_on": timezone.localdate(),
        }

    def invites(self):
        self.count += 3
        Package.objects.update(price=self.a_sum(60000))
        batch = self.employer.pastes(people(self.random.randint(1, 3), self.count))
        batches.confirm(batch.pk, actor="member:1")
        run_jobs(only="bgv.create_link")

    def pays(self):
        """Perhaps late, or a second time."""
        unpaid = [link_id for link_id, link in self.gateway.links.items() if link["status"] == "created"]
        for link_id in self.any_of(unpaid or self.gateway.links):
            deliver(self.gateway.pay(link_id))
        run_jobs()

    def revokes(self):
        for invitation in self.any_of(self.unopened()):
            invitations.revoke(invitation.pk, actor="member:1")

    def a_hire_finishes(self):
        for invitation in self.any_of(self.unopened()):
            finishes(invitation.email)

    def transfers(self):
        transfers.record_transfer(self.organisation, **self.entry(), **BY_STAFF)

    def staff_correct(self):
        for transfer in self.any_of(BankTransfer.objects.order_by("pk")):
            transfers.correct_transfer(transfer, **self.random.choice([{}, self.entry()]), **BY_STAFF)

    def staff_repay(self):
        for transfer in self.any_of(BankTransfer.objects.order_by("pk")):
            amount = self.a_sum(transfers.returnable(transfer))
            transfers.return_transfer(transfer, amount=amount, reference=self.entry()["reference"], **BY_STAFF)

    def staff_refund(self):
        self.gateway.refund_status = self.random.choice(["pending", "processed"])
        credit.refund_credit(
            self.organisation, amount=self.a_sum(credit.refundable_credit(self.organisation)), **BY_STAFF
        )
        run_jobs()

    def a_refund_settles(self):
        """Even one that had gone through can come back."""
        for refund_id in self.any_of(key for key, each in self.gateway.refunds.items() if each["status"] != "failed"):
            deliver(self.gateway.settle_refund(refund_id, self.random.choice(["processed", "failed"])))
        run_jobs()

    def refunds_in_dashboard(self):
        run_jobs()
        for receipt in self.any_of(each for each in credit.gateway_receipts(self.organisation) if each.balance >= 100):
            amount = self.a_sum(receipt.balance)
            self.was_overdrawn |= amount > self.organisation.balance
            deliver(self.gateway.refund_in_dashboard(receipt.capture_id, amount=amount))
        run_jobs()

    def the_client_moves(self):
        gstin = self.random.choice([KARNATAKA, MAHARASHTRA, ""])
        Organisation.objects.update(gstin=gstin, state=gstin[:2] or "07")

    def take_a_step(self):
        weights = {
            **dict.fromkeys([self.invites, self.pays, self.a_hire_finishes], 5),
            **dict.fromkeys([self.revokes, self.staff_refund, self.a_refund_settles], 3),
            **dict.fromkeys([self.transfers, self.staff_correct, self.staff_repay], 2),
            **dict.fromkeys([self.refunds_in_dashboard, self.the_client_moves], 1),
        }
        [step] = self.random.choices(list(weights), list(weights.values()))
        with suppress(ValidationError):
            step()

    def check(self):
        receipts = credit.receipts_of(self.organisation)
        refunds = Refund.objects.filter(receipt__in=receipts)
        deducted = total(BankTransfer.objects.filter(reversed_at=None), "tax_deducted")
        kept = total(receipts) + deducted - total(refunds.filter(status__in=["processed", "repaid", "reversed"]))
        assert net("taxable value") + net_tax() == kept

        advances = self.organisation.advances
        unused = total(advances) - total(advances, "used")
        invoiced = total(TaxDocument.objects.filter(kind="invoice"), "total")
        assert kept == unused + invoiced - total(TaxDocument.objects.filter(kind="credit_note"), "total")
        if not self.was_overdrawn:  # the ledger stops at zero, and so forgives the rest
            standing, under_way = Invitation.objects.standing(), refunds.filter(status__in=["requested", "pending"])
            assert invoiced == total(standing.exclude(task=None), "price")
            assert unused == self.organisation.balance + total(self.unopened(), "price") + total(under_way)

    def check_the_tax(self):
        """In each head, what is owed is the invoices' tax and that of the advances still held, and no more."""
        owed = sum((each.amounts for each in documents(kind="invoice")), Amounts(0))
        owed -= sum((each.amounts for each in documents(kind="credit_note")), Amounts(0))
        for advance in self.organisation.advances.all():
            used = [ref for each in documents() for ref in each.references if ref["number"] == advance.voucher.number]
            left = advance.voucher.amounts - sum((Amounts(**each["amounts"]) for each in used), Amounts(0))
            assert left.total == advance.amount - advance.used
            assert abs(left.tax - left.total * 18 / 118) <= (2 if left.total else 0)
            owed += left
        assert (net("CGST"), net("SGST/UTGST"), net("IGST")) == (owed.cgst, owed.sgst, owed.igst)


def total(rows, field="amount"):
    return rows.aggregate(sum=Sum(field, default=0))["sum"]


@pytest.mark.parametrize("seed", range(6))
def test_documents_ledger_and_receipts_agree_to_the_paisa_in_any_order(client_, gateway, seed):
    trade = Trade(client_, gateway, seed)
    for _ in range(45):
        trade.take_a_step()
        trade.check()
    trade.check_the_tax()

    by_gateway = Receipt.objects.filter(transfer=None)
    assert total(by_gateway) == sum(payment["amount"] for payment in gateway.payments.values())
    assert total(Refund.objects.filter(receipt__in=by_gateway).exclude(status="failed")) == sum(refunded(gateway))
    assert_gapless(each.number for each in documents())
    assert documents(kind="invoice")
