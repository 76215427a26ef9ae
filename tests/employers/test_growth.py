"""What a page or a step costs must not grow faster than its job. `benchmarks.features` has the timings."""

import pytest
from django.utils import timezone

from employers.transfers import add_transfer
from tests.employers.employer import Employer, people
from tests.queries import queries_of

pytestmark = pytest.mark.django_db


def test_the_board_does_not_find_each_step_again_for_every_holdup_and_view():
    asha = Employer().confirms()
    asha.invites(people(2))
    made = queries_of(lambda: asha.reads("board"))
    assert max(query.count("THEN 'to_pass_on'") for query in made) == 3  # for itself, its holdup and its findings


def test_billing_shows_receipts_and_changes_a_page_at_a_time(monkeypatch):
    monkeypatch.setattr("employers.views.billing.RECEIPTS_ON_A_PAGE", 2)
    monkeypatch.setattr("employers.views.billing.LINES_ON_A_PAGE", 1)
    asha = Employer().confirms()
    for amount in 70100, 70200, 70300:
        add_transfer(
            asha.organisation, amount=amount, tax_deducted=0, reference=f"UTR{amount}", received_on=timezone.localdate()
        )
    asha.invites(people(1))

    first, second = asha.reads("billing"), asha.reads("billing", receipts=2, changes=2)
    assert [words in first for words in ("₹703", "₹701", "−₹499", "+₹2,106")] == [True, False, True, False]
    assert [words in second for words in ("₹703", "₹701", "−₹499", "+₹2,106")] == [False, True, False, True]
    assert "?changes=2&amp;receipts=2#receipts" in asha.client.get(asha.address("billing"), {"changes": 2}).text
