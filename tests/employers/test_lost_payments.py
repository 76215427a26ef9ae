"""An employer pays through a link that a restore has lost."""

from django.test import Client

from tests.bgv.test_restores import lost_in_a_restore, recovered
from tests.dialogue import run_jobs
from tests.employers.employer import PRICE, people


def test_the_payers_return_finds_the_payment(real, gateway):
    with lost_in_a_restore():
        batch = real.pastes(people(2))
        link_id = real.asks_to_pay(batch).link_id
    gateway.pay(link_id)
    assert "Thank you" in Client().get(real.address("paid", batch), gateway.return_query(link_id)).text
    run_jobs(only="bgv.recover_link")
    assert recovered().get().amount == 2 * PRICE
