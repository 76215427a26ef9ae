"""A verifier's day: finding their checks, and deciding from the check's page."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bgv.evidence.recording import add_evidence
from bgv.models import Check, Evidence, Order, Partner, Task
from bgv.models.checks import Step
from chat.models import Conversation
from console.queues.catalogue import BY_SLUG
from console.queues.groups import GROUPS
from console.sidebar import navigation
from core.models import Job
from tests.bgv.journey import EDUCATION
from tests.bgv.partners.company import Company
from tests.bgv.sources import JOB, UNSENT, listed, pays, requested
from tests.bgv.verifiers import MAJOR, VERIFIED, check_of, decide_the_rest, does, ordered_by
from tests.console.staff import STALE, Staff, begins, hire, step_url

pytestmark = pytest.mark.django_db

KNOWN = {"method": Evidence.Method.SOURCE_ANSWER, "vouched_by": Evidence.VouchedBy.DIRECTORY}


def answered(person, **changes):
    return does("meera", person, add_evidence, **KNOWN | {"found": EDUCATION} | changes)


def page_of(staff, person, kind="education"):
    return staff.opens(step_url(check_of(person, kind), "change"))


def filtered(staff, **filters):
    return [item.opens for _pk, item in staff.opens("/admin/queues/checks/", **filters).context["rows"]]


def test_a_known_sources_plain_confirmation_needs_no_person(in_progress):
    check = check_of(answered(in_progress))
    assert (check.step, check.outcome, check.decided_by) == (Step.FINAL, "verified", "")


@pytest.mark.parametrize(
    "doubt",
    [
        {"found": EDUCATION | {"year": 2004}},
        {"vouched_by": Evidence.VouchedBy.CANDIDATE},
        {"from_candidates_browser": True},
        {"has_no_record": True, "found": {}},
    ],
    ids=["differs", "unconfirmed contact", "flagged", "no record"],
)
def test_any_other_answer_waits_for_a_person(meera, in_progress, doubt):
    check = check_of(answered(in_progress, **doubt))
    assert (check.step, check.decision, check in meera.queue("checks")) == (Step.READY, None, True)


def test_an_answer_ends_no_hold_and_is_ready_when_that_ends(meera, in_progress):
    meera.takes_step("hold_check", check_of(in_progress), note="The client asked")
    check = check_of(answered(in_progress))
    assert (check.step, meera.queue("waiting")) == (Step.ON_HOLD, [check])
    assert "The client asked" in page_of(meera, in_progress).text
    meera.takes_step("end_hold", check)
    assert check_of(in_progress).step == Step.READY


def test_evidence_that_contradicts_a_decision_changes_nothing_but_is_queued(meera, in_progress):
    check = check_of(answered(answered(in_progress), has_no_record=True))
    assert (check.outcome, meera.queue("mismatches")) == ("verified", [check])


def test_the_same_result_recorded_on_more_evidence_puts_that_evidence_on_the_report(meera, in_progress):
    reports = decide_the_rest(in_progress, but="").task.reports
    answered(in_progress, method=Evidence.Method.CALL)
    for _ in range(2):
        meera.takes_step("record_outcome", check_of(in_progress), **VERIFIED)
    verdicts = [report.content["checks"][-1]["verdict"] for report in reports.order_by("version")]
    assert verdicts == ["Verified on limited evidence", "Verified"]


def test_the_page_sets_the_claim_beside_the_evidence_and_drafts_the_decision(meera, in_progress):
    answered(in_progress, found=EDUCATION | {"year": 2004})
    page = page_of(meera, answered(in_progress, method=Evidence.Method.LETTER))  # which agrees with the claim
    assert [(row.claimed, row.found) for row in page.context["glance"]["rows"]][-1] == ("2001", "2004")
    assert ("Ready to decide" in page.text, "Proposed: Major discrepancy" in page.text) == (True, True)
    form = page.context["outcome_form"]
    assert (form["outcome"].value(), "claimed 2001, found 2004" in form["finding"].value()) == (MAJOR["outcome"], True)
    assert "reason" not in form.fields


def test_with_a_flag_the_verifier_must_choose_the_outcome(meera, in_progress):
    page = page_of(meera, answered(in_progress, from_candidates_browser=True))
    assert ("own browser" in page.text, page.context["outcome_form"]["outcome"].value()) == (True, "")


def test_a_page_from_before_new_evidence_or_an_added_answer_decides_nothing(meera, in_progress):
    check = check_of(in_progress)
    older = begins(meera, check)
    answered(in_progress, has_no_record=True)
    assert STALE in older.is_refused(step_url(check, "record_outcome"), outcome="verified", finding="Fine.").text

    meera.takes_step("ask_for_more", check, question="Your degree\nYour marks")
    in_progress.submits("answer", answer="Coming")
    older = meera.opens_form(step_url(check, "change"))
    in_progress.submits("answer", answer="I never finished it")
    assert STALE in older.is_refused(step_url(check, "accept_answer")).text
    assert "Your degree\nYour marks" in meera.opens(step_url(check, "ask_for_more")).text


def test_a_second_reviewer_releases_only_the_finding_that_they_read(meera, ravi, in_progress):
    check = check_of(in_progress)
    meera.takes_step("record_outcome", check, **MAJOR)
    assert ravi.queue("reviews") == [check]
    assert ["Release this finding" in page_of(each, in_progress).text for each in (meera, ravi)] == [False, True]

    older = ravi.opens_form(step_url(check, "change"))
    meera.takes_step("record_outcome", check, **MAJOR | {"finding": "Her degree is forged."})
    older.is_refused(step_url(check, "approve_finding")).send()
    assert (check_of(in_progress).finding, ravi.queue("reviews")) == ("Her degree is forged.", [])


def test_a_check_goes_to_whoever_begins_it_unless_it_has_a_verifier(meera, ravi, in_progress):
    first, second, *others = in_progress.task.checks
    meera.takes_step("name_verifier", first, verifier=ravi.user.pk)
    assert in_progress.task.is_refundable
    for check in first, second:
        begins(meera, check)
    assert [filtered(meera, verifier=name) for name in ("ravi", "meera", "-")] == [[first], [second], others]
    assert meera.takes_step("name_verifier", first, verifier=hire("support").pk).context["form"].errors


def test_checks_are_filtered_by_client_age_and_due_date(meera, in_progress, gateway):
    own, harbours = in_progress.task, ordered_by(Company(simulated=False), gateway).task
    Order.objects.filter(task=own).update(created_at=timezone.now() - timedelta(days=4))
    Task.objects.filter(pk=harbours.pk).update(due_at=timezone.now())

    def tasks(**filters):
        return {check.task for check in filtered(meera, **filters)}

    assert [tasks(client="Harbour Hiring"), tasks(client="-"), tasks(client="Nobody")] == [{harbours}, {own}, set()]
    assert [tasks(age=1), tasks(age=7), tasks(due=timezone.localdate())] == [{own}, set(), {harbours}]
    assert "valid date" in meera.opens("/admin/queues/checks/", due="soon", client="\x00").text


def test_a_check_with_a_source_is_in_one_list_at_a_time(meera, gateway):
    asha = pays(requested(), gateway, JOB | {"source": listed().pk}).waits(**UNSENT)
    check = check_of(asha, "employment")
    assert [check in meera.queue(slug) for slug in ("checks", "approvals", "waiting")] == [False, False, True]
    check.source_requests.update(status="needs_approval")
    assert [check in meera.queue(slug) for slug in ("checks", "approvals", "waiting")] == [False, True, False]


def test_a_check_that_waits_for_someone_with_no_email_stays_with_staff_to_call_them(meera, gateway):
    asha = ordered_by(Company(simulated=False), gateway)
    address, education = check_of(asha, "address"), check_of(asha)
    meera.takes_step("ask_for_more", address, question="A bill")
    meera.takes_step("record_outcome", education, **MAJOR)
    assert meera.queue("waiting") == [address, education]
    Task.objects.update(requester_held_link=True, email="")
    assert (meera.queue("waiting"), {address, education} <= set(meera.queue("checks"))) == ([], True)


def test_a_correction_that_waits_for_someone_with_no_email_comes_to_staff_too(meera, gateway):
    asha = decide_the_rest(ordered_by(Company(simulated=False), gateway), but="")
    meera.takes_step("record_outcome", check_of(asha), **MAJOR)
    Task.objects.update(requester_held_link=True, email="")
    assert meera.queue("checks") == [check_of(asha)]


def test_a_finding_that_cannot_be_put_to_the_candidate_during_a_takeover_comes_to_staff(meera, gateway):
    asha = decide_the_rest(ordered_by(Company(simulated=False), gateway))
    Conversation.objects.update(taken_by=meera.user)
    meera.takes_step("record_outcome", check_of(asha), **MAJOR)
    assert meera.queue("checks") == [check_of(asha)]
    assert "hand their conversation back" in page_of(meera, asha).text


def test_a_hold_is_not_forgotten(meera, in_progress):
    check = check_of(in_progress)
    meera.takes_step("hold_check", check, note="The client asked")
    assert check not in meera.queue("checks")
    Check.objects.filter(pk=check.pk).update(paused_at=timezone.now() - timedelta(days=10))
    assert check in meera.queue("checks")


def test_every_queue_is_in_one_group():
    assert sorted(slug for group in GROUPS for slug in group.slugs) == sorted(BY_SLUG)


def test_the_sidebar_has_the_groups_that_a_role_can_work_on_with_the_technical_ones_apart(meera, in_progress):
    def groups(staff):
        sections = {each.get("title"): each["items"] for each in navigation(staff.opens("/admin/").wsgi_request)}
        return [
            {str(link["title"]): link.get("badge") for link in sections[name]}
            for name in ("Queues", "Technical queues")
        ]

    assert groups(meera) == [{"People": None, "Checks": "4"}, {}]
    Job.objects.create(status=Job.Status.FAILED)
    assert groups(meera)[1] == {"Jobs and webhooks": "1"}
    assert groups(Staff("sam", "support")) == [{"People": None}, {}]


def test_a_check_can_change_hands_only_when_there_is_a_partner(meera, in_progress):
    assert "Change who makes it" not in page_of(meera, in_progress).text
    in_progress.task.consent.checkers.add(
        Partner.objects.create(name="Lantern", simulated=False, check_kinds=["education"])
    )
    assert "Change who makes it" in page_of(meera, in_progress).text


def test_a_cancelled_tasks_checks_are_not_shown_as_work_to_do(meera, in_progress):
    in_progress.says("cancel").says("yes")
    for url in ("/admin/bgv/check/", step_url(in_progress.task, "change")):
        assert meera.opens(url).text.count("Called off") == 4
