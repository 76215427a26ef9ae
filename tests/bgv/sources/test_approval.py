"""Who is written to at once, and who only once staff or the candidate allow it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bgv.failure import NotNow
from bgv.models import Consent, Outcome, Source, Task
from bgv.models.checks import Step
from bgv.sources import sending
from tests.bgv.journey import IDENTITY, Candidate, deliver
from tests.bgv.sources import (
    CURRENT_JOB,
    HR,
    JOB,
    approve,
    employment,
    listed,
    pays,
    requested,
    statuses,
    time_passes,
    write_to,
)


def test_a_picked_source_gets_the_authorisation_at_once_and_its_confirmation_needs_no_staff(asked, hr):
    [email], consent = hr.emails, asked.task.consent
    assert f"{IDENTITY['name']} consented" in email
    assert consent.notice_version in email
    assert "If you pick one from our list" in consent.notice
    assert employment(asked).step == Step.WITH_SOURCE

    assert "has been answered" in hr.confirms().text
    check = employment(asked)
    assert (check.outcome, check.evidence.get().source) == ("verified", "Meera Rao, HR Manager, Kestrel Logistics")


def test_a_source_is_shown_only_what_it_needs(asked, hr):
    shown = hr.opens().text + hr.emails[0]
    assert "Planner" in shown
    for private in ("Harbour", "Vaigai", "Marigold", "FQZPI", "1980", asked.task.email, str(asked.id)):
        assert private not in shown


@pytest.mark.parametrize("lack", ["pick", "requester", "notice", "confirmed email", "own link"])
def test_without_any_one_condition_staff_approve_first(gateway, kestrel, hr, lack):
    candidate = Candidate().types_the_card().confirms() if lack == "requester" else requested()
    if lack == "notice":
        Consent.objects.update(covers_sources=False)
    candidate.claims(employment=JOB | ({} if lack == "pick" else {"source": kestrel.pk})).waits()
    deliver(gateway.pay(gateway.last_link_id))
    candidate.waits(only="bgv.work_on_payment_webhook")
    if lack == "own link":
        Task.objects.update(requester_held_link=True)
    if lack == "confirmed email":
        Task.objects.update(email_is_confirmed=False)
    time_passes(days=3)
    assert (statuses(), hr.emails, candidate.task.is_refundable) == (["needs_approval"], [], True)

    approve(candidate)
    assert (len(hr.emails), candidate.task.is_refundable) == (1, False)


@pytest.mark.parametrize(
    "entry",
    [{"name": "Osprey Freight"}, {"is_retired": True}, {"simulated": True}, {"kind": "institution"}],
    ids=["of another name", "retired", "the sandbox's", "of another kind"],
)
def test_a_pick_of_the_wrong_entry_counts_for_nothing(gateway, hr, entry):
    pays(requested(), gateway, JOB | {"source": listed(**entry).pk}).waits()
    assert (statuses(), hr.emails) == ([], [])


def test_the_candidates_own_contact_waits_for_staff_and_stays_marked(gateway, hr):
    candidate = pays(requested(), gateway, JOB | {"hr_email": HR}).waits()
    assert hr.emails == []
    approve(candidate)
    hr.confirms()
    check = employment(candidate)
    assert (check.step, check.evidence.get().vouched_by) == (Step.READY, "candidate")


def test_an_address_that_staff_list_is_known_next_time(gateway, hr):
    approve(pays(requested(), gateway, JOB | {"hr_email": HR}), "listed")
    entry = Source.objects.get(name=JOB["employer"], email=HR, confirmed_by="staff:meera")
    pays(requested("hire-2"), gateway, JOB | {"source": entry.pk}).waits()
    assert len(hr.emails) == 2


def test_listing_an_address_never_overwrites_an_entry(asked, kestrel):
    with pytest.raises(NotNow, match="entry of this name"):
        write_to(asked, "other@kestrel.example", "listed")
    assert (Source.objects.get().email, statuses()) == (HR, ["sent"])


def test_an_email_is_approved_once(gateway, hr):
    candidate = approve(pays(requested(), gateway, JOB | {"hr_email": HR}))
    with pytest.raises(NotNow, match="not waiting"):
        approve(candidate)
    assert len(hr.emails) == 1


def test_a_current_employer_is_not_written_to_until_the_candidate_allows_it(gateway, kestrel, hr):
    candidate = pays(requested(), gateway, CURRENT_JOB | {"source": kestrel.pk})
    time_passes(days=10)
    write_to(candidate, HR, "confirmed")  # not even by staff
    assert hr.emails == []
    candidate.submits("allow_contact", may_contact="on").waits()
    assert len(hr.emails) == 1
    hr.confirms()
    assert employment(candidate).outcome == Outcome.VERIFIED


def test_a_current_employer_is_written_to_on_the_day_that_was_named(gateway, kestrel, hr, monkeypatch):
    day = timezone.localdate() + timedelta(days=4)
    pays(requested(), gateway, CURRENT_JOB | {"source": kestrel.pk, "contact_from": str(day)}).waits()
    assert hr.emails == []
    monkeypatch.setattr(timezone, "now", lambda: sending.start_of(day))
    time_passes()
    assert len(hr.emails) == 1


def test_taking_permission_back_ends_the_link_and_giving_it_again_needs_staff(gateway, kestrel, hr):
    candidate = pays(requested(), gateway, CURRENT_JOB | {"source": kestrel.pk, "may_contact": "on"}).waits()
    candidate.submits("allow_contact")
    assert hr.opens().status_code == 410
    candidate.submits("allow_contact", may_contact="on").waits()
    assert (len(hr.emails), statuses()) == (1, ["cancelled", "needs_approval"])
