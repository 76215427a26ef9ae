from importlib import import_module

from django.apps import apps
from django.test import Client

from bgv.models import Task
from employers.models import Invitation
from tests.bgv.claimed import COURT, EARLIER_JOB, sell
from tests.bgv.journey import ADDRESS, EMAIL, EMPLOYMENT, IDENTITY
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


def test_the_board_says_when_a_check_waits_for_the_candidates_permission(db):
    asha = Employer().confirms()
    asha.invites()
    job = EMPLOYMENT | {"role": "simulate source", "hr_email": "hr@kestrel.example"}
    hire = Hire().types_the_card().submits("identity", **IDENTITY, email=EMAIL).claims(employment=job)
    hire.waits_for_the_sandbox()
    assert "let us contact their current employer" in asha.reads("board")
    hire.submits("allow_contact", may_contact="on").waits()
    assert "current employer" not in asha.reads("board")


def test_a_hire_has_no_pay_now_to_stop_at_so_a_shortcut_asks_first(db):
    Employer().confirms().invites()
    hire = Hire().types_the_card().submits("identity", **IDENTITY, email=EMAIL).submits("address", **ADDRESS)
    hire.says("help").hears("until you send the last form")
    assert "no employment would be checked" in hire.button("No previous employer")[1]["confirm"]
    hire.presses("No previous employer")
    assert "no education would be checked" in hire.button("No qualification")[1]["confirm"]


def test_a_task_has_its_invitations_employee_id_even_if_it_was_begun_before_the_upgrade(db):
    Employer().confirms().invites()
    Invitation.objects.update(employee_id="K-104")
    hire = Hire()
    assert hire.task.employee_id == "K-104"
    Task.objects.update(employee_id="")
    import_module("employers.migrations.0007_copy_employee_ids").copy_employee_ids(apps, None)
    assert hire.task.employee_id == "K-104"
