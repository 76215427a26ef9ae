from django.test import Client

from tests.bgv.claimed import COURT, EARLIER_JOB, sell
from tests.bgv.journey import EMAIL, EMPLOYMENT, IDENTITY
from tests.employers.employer import Employer, Hire, emails_to, link_for, text


def test_the_board_and_the_export_give_each_check_its_own_outcome(db):
    sell("court", employment=2)
    asha = Employer().confirms()
    asha.invites()
    assert "driving licence or passport" in emails_to(EMAIL)[-1].body
    assert "Employment (up to 2), Court record" in text(Client().get(link_for(EMAIL)))
    hire = Hire().types_the_card().submits("identity", **IDENTITY, email=EMAIL).submits("employment", **EMPLOYMENT)
    hire.submits("employment", **EARLIER_JOB | {"role": "simulate minor"}).submits("court", **COURT)
    hire.waits_for_the_sandbox()

    assert "Employment 1: Verified Employment 2: Minor discrepancy Court record: No record found" in asha.reads("board")
    sell("pan")  # the columns outlast an edit of the package
    assert {heading: cell for heading, cell in asha.exports()[0].items() if " check" in heading} == {
        "PAN check": "",
        "Employment check": "Verified",
        "Employment check 2": "Minor discrepancy",
        "Court record check": "No record found",
    }
