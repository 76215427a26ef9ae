"""Beginning a check shows its claims, and ends the person's right to a refund."""

import pytest

from tests.bgv.journey import ADDRESS
from tests.console.staff import begins, step_url

pytestmark = pytest.mark.django_db


def test_claims_are_shown_only_once_a_check_is_begun_which_ends_the_refund(meera, in_progress):
    check = in_progress.task.checks.get(kind="address")
    page = meera.opens(step_url(check, "change")).text
    assert (ADDRESS["street"] in page, "can still cancel for a full refund" in page) == (False, True)
    assert in_progress.task.is_refundable

    assert ADDRESS["street"] in begins(meera, check).text
    assert not in_progress.task.is_refundable


def test_a_check_that_was_cancelled_meanwhile_cannot_be_begun(meera, in_progress):
    check = in_progress.task.checks.get(kind="address")
    page = meera.opens_form(step_url(check, "change"))
    in_progress.says("cancel").says("yes")

    assert "not under way" in page.is_refused(step_url(check, "begin_check")).text
    assert "cannot be begun" in meera.opens(step_url(check, "change")).text


def test_seeing_the_full_pan_begins_the_check(meera, in_progress):
    meera.takes_step("reveal_pan", in_progress.task.checks.get(kind="pan"))
    assert not in_progress.task.is_refundable


def test_once_the_refund_has_ended_the_other_checks_need_no_beginning(meera, in_progress):
    address = in_progress.task.checks.get(kind="address")
    begins(meera, in_progress.task.checks.get(kind="education"))
    assert ADDRESS["street"] in meera.opens(step_url(address, "change")).text
    assert meera.opens(step_url(address, "log_call")).status_code == 200

    in_progress.says("cancel").says("yes")
    assert ADDRESS["street"] not in meera.opens(step_url(address, "change")).text
