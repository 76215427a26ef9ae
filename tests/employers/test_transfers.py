"""Staff record bank transfers, on an installation that has no gateway unless a test adds one."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bgv.models import BankTransfer, Payment, Receipt
from employers.organisations import approve
from tests.bgv.books import documents, issued, net_tax, printed, rows_of, set_up_operator
from tests.bgv.journey import text_of
from tests.console.staff import REPEAT, STALE, Staff, step_url
from tests.dialogue import run_jobs
from tests.employers.employer import ILAKKIYA, PRICE, Employer, emails_to, people
from tests.employers.test_invoices import finishes

pytestmark = pytest.mark.django_db


@pytest.fixture
def hr(settings):
    set_up_operator(settings)
    settings.SANDBOX, settings.OPERATOR_BANK_DETAILS = False, "account 12345, IFSC ABCD0000001"
    employer = Employer().confirms()
    approve(employer.organisation, actor="staff:meera", reason="Called their office")
    return employer


@pytest.fixture
def meera():
    return Staff()


def entry(**changes):
    today = timezone.localdate()
    return {
        "amount": "980",
        "tax_deducted": "18",
        "reference": "UTR 447-100",
        "received_on": today,
        "reason": "Seen",
    } | changes


def form_for(staff, hr):
    return staff.opens_form(step_url(hr.organisation, "record_transfer"))


def records(staff, hr, **changes):
    assert form_for(staff, hr).send(**entry(**changes)).status_code == 302
    return BankTransfer.objects.latest("pk")


def test_a_client_is_served_from_a_transfer_with_no_gateway_at_all(hr, meera):
    batch = hr.pastes(f"{ILAKKIYA}\n{people(1)}")
    assert "needs ₹998 more credit. Send a bank transfer to account 12345" in hr.page
    assert "₹998 short" in hr.posts("confirm", batch)
    assert not Payment.objects.exists()

    transfer = records(meera, hr)
    assert "received your bank transfer" in emails_to(hr.email)[-1].subject
    assert len(hr.pays_for(batch)) == 2
    assert not finishes().task.simulated

    assert issued() == [("receipt_voucher", 2 * PRICE), ("invoice", PRICE)]
    assert "₹18.00 deducted, and ₹980.00 received" in printed(documents()[0])
    assert "Reference UTR447100" in text_of(hr.client.get(hr.address("receipt", transfer.receipt)).content)
    query = {"period": f"{timezone.localdate():%Y-%m}", "records": "transfers", "money": "real"}
    [row] = rows_of(meera.opens("/admin/bgv/taxdocument/export/", **query))
    assert [row[name] for name in ("Receipt", "Received", "TDS", "Credit")] == ["R-000001", "980.00", "18.00", "998.00"]


def test_no_columns_are_offered_for_keeping_until_the_list_can_be_confirmed(hr, meera):
    riders = b"Name,Mobile,Branch\nRavi Kumar,9876543210,Pune"
    hr.uploads(riders)
    assert "give the list again once you have the credit" in hr.page
    assert "Other columns to keep" not in hr.page
    records(meera, hr)
    hr.uploads(riders)
    assert "Other columns to keep" in hr.page


def test_a_transfer_counts_once_however_it_is_sent_again(hr, meera):
    first, colleagues = form_for(meera, hr), form_for(Staff("ravi"), hr)
    other = Employer("Other Ltd").confirms("hr@other.example")
    first.send(**entry())

    assert REPEAT in first.is_refused(**entry()).text
    assert STALE in colleagues.is_refused(**entry(reference="NEFT-UTR447100")).text
    for client in (hr, other):
        assert (
            "already recorded, as R-000001" in form_for(meera, client).is_refused(**entry(reference="utr447100")).text
        )
    assert (hr.organisation.balance, other.organisation.balance, Receipt.objects.count()) == (99800, 0, 1)


def test_an_entry_that_cannot_be_right_is_refused(hr, meera, settings):
    form, today = form_for(meera, hr), timezone.localdate()
    for changes, refusal in [
        ({"amount": "18", "tax_deducted": "980"}, "over 20%"),
        ({"amount": "-5"}, "greater than or equal to 1"),
        ({"amount": "9.999"}, "2 decimal places"),
        ({"amount": "447100123456"}, "less than or equal to"),
        ({"tax_deducted": "-1"}, "greater than or equal to 0"),
        ({"reference": "n/a"}, "at least six"),
        ({"received_on": today + timedelta(1)}, "in the past year"),
    ]:
        assert refusal in form.is_refused(**entry(**changes)).text
    settings.OPERATOR_ADDRESS = ""
    assert "OPERATOR_ADDRESS" in form.is_refused(**entry()).text
    assert not Receipt.objects.exists()


def test_a_mistyped_sum_is_corrected_even_after_some_of_it_was_spent(hr, meera):
    mistaken = records(meera, hr, amount="9800")
    hr.invites(people(1))
    reversing, correcting = (
        meera.opens_form(step_url(mistaken, f"{step}_transfer")) for step in ("reverse", "correct")
    )
    assert "₹499 of it has been spent" in reversing.is_refused(reason="A slip").text

    assert correcting.send(**entry()).status_code == 302
    assert (hr.organisation.balance, net_tax()) == (PRICE, 15224)
    assert issued() == [("receipt_voucher", 981800), ("receipt_voucher", 99800), ("refund_voucher", 981800)]
    assert "is void" in text_of(hr.client.get(hr.address("receipt", mistaken.receipt)).content)
    assert (
        "reversed already" in meera.opens_form(step_url(mistaken, "reverse_transfer")).is_refused(reason="Again").text
    )


def test_a_transfer_put_to_the_wrong_client_is_reversed_and_recorded_for_the_right_one(hr, meera):
    other = Employer("Other Ltd").confirms("hr@other.example")
    meera.takes_step("reverse_transfer", records(meera, other))
    records(meera, hr)
    assert (hr.organisation.balance, other.organisation.balance, net_tax()) == (99800, 0, 15224)


def test_no_more_goes_back_than_arrived_and_never_through_a_gateway(hr, meera):
    transfer = records(meera, hr)

    def repays(amount):
        return meera.takes_step("return_transfer", transfer, amount=amount, reference="UTR900100")

    assert "from that transfer" in meera.takes_step("refund_credit", hr.organisation).text
    assert "At most ₹980" in repays("998").text
    assert repays("400").status_code == 302
    assert "already recorded" in repays("400").text
    assert (hr.organisation.balance, issued()[1:]) == (59800, [("refund_voucher", 40000)])


def test_a_transfer_sends_a_list_that_awaited_a_link_and_withdraws_the_link(gateway, hr, meera):
    batch = hr.pastes(people(2))
    payment = hr.asks_to_pay(batch)
    records(meera, hr)
    run_jobs()
    assert (batch.invitations.count(), gateway.links[payment.link_id]["status"]) == (2, "cancelled")
