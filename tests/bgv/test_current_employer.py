from datetime import timedelta

import pytest
from django.utils import timezone

from bgv.states import State
from tests.bgv.claimed import EARLIER_JOB, sell
from tests.bgv.journey import EMPLOYMENT, Candidate, deliver
from tests.bgv.partners.company import Company


def in_days(days):
    return timezone.localdate() + timedelta(days=days)


def being_checked(gateway, job=EMPLOYMENT):
    asha = Candidate().types_the_card().confirms().claims(employment=job).waits()
    deliver(gateway.pay(gateway.last_link_id))
    return asha.waits()


def contact_day(person):
    check = person.task.checks.get(kind="employment")
    return check.type.may_contact_from(check)


def test_a_current_employer_is_not_contacted_until_the_candidate_allows_it(gateway):
    asha = being_checked(gateway).hears("We won't contact your current employer until you allow it")
    assert contact_day(asha) is None

    asha.presses("Choose when to contact your current employer").submits("allow_contact", contact_from=str(in_days(30)))
    assert contact_day(asha.hears("We won't contact your current employer before")) == in_days(30)
    assert asha.form("allow_contact")["contact_from"] == str(in_days(30))
    assert contact_day(asha.submits("allow_contact", may_contact="on").hears("You have allowed us")) == in_days(0)
    assert contact_day(asha.submits("allow_contact", may_contact="no").hears("already been sent")) is None


@pytest.mark.parametrize("words", ["you can email my employer now", "please don't call my company"])
def test_typed_words_open_the_choice_and_make_none(gateway, words):
    assert contact_day(being_checked(gateway).says(words).hears("When may we contact your current employer?")) is None


@pytest.mark.parametrize("job", [EMPLOYMENT | {"may_contact": "on"}, EARLIER_JOB])
def test_an_employer_that_was_left_or_allowed_in_the_form_may_be_contacted_at_once(gateway, job):
    assert contact_day(being_checked(gateway, job)) == in_days(0)


@pytest.mark.parametrize(("days", "box"), [(-1, ""), (181, ""), (5, "on")])
def test_a_day_that_cannot_be_meant_is_refused(asha, days, box):
    asha.reaches_pay_now()
    assert "contact_from" in asha.is_refused("allow_contact", contact_from=str(in_days(days)), may_contact=box)


def test_the_choice_can_be_made_before_paying_and_is_shown_in_the_claims_form(asha):
    asha.reaches_pay_now().says("will you contact my current employer?").presses(
        "Choose when to contact your current employer"
    )
    assert (
        asha.submits("allow_contact", may_contact="on").hears("You have allowed", "costs").state
        == State.AWAITING_PAYMENT
    )
    assert asha.submits("change_details", detail="employment").form("employment")["may_contact"] is True


def test_each_of_two_current_employers_needs_its_own_permission(db):
    sell("pan", employment=2)
    asha = Candidate().types_the_card().confirms().submits("employment", **EMPLOYMENT)
    asha.submits("employment", **EMPLOYMENT | {"employer": "Wren Tutors"}).waits()
    asha.submits("allow_contact", may_contact="on").hears("nothing has changed")
    asha.says("don't contact my employer").hears("Which one").presses(
        "Choose when to contact your current employer (Employment 2)"
    )
    assert (
        asha.opens(f"{asha.url}forms/allow_contact/?claim=employment:2").json()["text"] == "Employment 2: Wren Tutors"
    )
    assert "Wren" not in asha.transcript
    claims = asha.submits("allow_contact", claim="employment:2", may_contact="on").task.claims
    assert ["contact_from" in claim for claim in claims.values()] == [False, True]


def test_a_partner_is_told_when_it_may_contact_the_employer(gateway, receiver, settings):
    settings.CHECK_PROVIDERS = settings.CHECK_PROVIDERS | {"employment": "partner"}
    lantern = Company("Lantern Checks", simulated=False, check_kinds=["employment"], url=receiver.url)
    asha = being_checked(gateway)
    [check] = [each["id"] for each in lantern.get("checks/").json()]
    assert lantern.get(f"checks/{check}/").json()["may_contact_from"] is None

    asha.looks().submits("allow_contact", may_contact="on").submits("allow_contact", may_contact="on")
    assert [each["check_id"] for each in lantern.heard("check.contact_changed")] == [check]
    assert lantern.get(f"checks/{check}/").json()["may_contact_from"] == str(in_days(0))
    lantern.decides(check)
    asha.submits("allow_contact").hears("nothing has changed")


def test_nothing_is_promised_for_an_agency_that_deals_with_the_employer_itself(gateway, agency):
    asha = Candidate().types_the_card().confirms(phone="98765 43210")
    assert "may_contact" not in asha.form("employment")
    asha.claims().says("will you contact my current employer?").hears("SpringVerify makes the employment check")
