import html
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from bgv.models import Partner, Task
from chat.models import Message
from console.jobs import end_forgotten_takeovers
from console.models import Erasure, Note
from console.privacy.erasure import erase_conversation
from console.timeline import events
from core.jobs import enqueue
from core.models import AuditEntry, Job
from tests.bgv.journey import ADDRESS, EMAIL, IDENTITY, Candidate, deliver
from tests.console.staff import INBOX, PASSWORD, Staff
from tests.dialogue import Person
from tests.employers.employer import Employer, Hire
from tests.onboarding.founders import confirming

pytestmark = pytest.mark.django_db


def test_it_tells_the_whole_story_in_order_and_keeps_its_secrets(payer, gateway):
    pay_page, code = payer.link("Pay Now"), payer.code
    deliver(gateway.pay(gateway.last_link_id))
    page = Staff().reads(payer.waits()).partition('id="entries"')[2]

    story = ["Welcome!", "Email: code", "Payment link for ₹499", "Webhook from razorpay", "₹499 received"]
    story += ["Job bgv.order_checks", "Checks ordered: Staff", "Checks under way"]
    assert sorted(story, key=page.index) == story
    assert [secret for secret in (IDENTITY["pan"], pay_page, f" {code}") if secret in page] == []


def test_what_people_type_stays_text():
    meera, asha = Staff(), Person().says("<img src=x>")
    meera.does("note", asha, text="<img src=x>")
    assert "<img src=x>" not in meera.reads(asha) + meera.opens(meera.search_address("<img src=x>")).text


def test_a_long_timeline_is_paged_with_nothing_left_out(monkeypatch):
    monkeypatch.setattr(events, "PAGE_SIZE", 3)
    meera, asha = Staff(), Person("onboarding").says("Asha").says("Rao").says("help")
    seen, query = [], ""
    while query is not None:
        page = meera.opens(f"{INBOX}{asha.id}/change/{query}").text
        seen = re.findall(r'id="message-(\d+)"', page) + seen
        query = html.unescape(link[1]) if (link := re.search(r'href="(\?before=[^"]+)"', page)) else None
    assert seen == [str(message["seq"]) for message in asha.messages]


def test_it_says_what_an_onboarding_is_waiting_for():
    meera, asha = Staff(), confirming()
    assert "the person's turn" in meera.diagnoses(asha)
    assert "research_company is under way" in meera.diagnoses(asha.says("yes"))
    Job.objects.update(due_at=timezone.now() - timedelta(minutes=5))
    assert "for a worker" in meera.diagnoses(asha)


def test_it_says_what_a_verification_is_waiting_for(payer, gateway):
    meera = Staff()
    assert "gateway has reported no payment" in meera.diagnoses(payer)
    deliver(gateway.pay(gateway.last_link_id))
    meera.takes_step("ask_for_more", payer.waits().task.checks.get(kind="address"), question="Which flat?")
    waits = "PAN check: Waiting for staff to check it. Address check: Waiting for the candidate's answer"
    assert waits in meera.diagnoses(payer)


def test_a_mismatch_waits_for_staff_and_not_for_the_person():
    claimed = Candidate().types_the_card().confirms().claims(ADDRESS | {"street": "simulate major"})
    meera, asha = Staff(), claimed.waits().pays_in_sandbox().waits_for_the_sandbox()
    [check] = meera.queue("mismatches")

    assert meera.diagnoses(asha).startswith("It waits for staff in “Mismatches”.")
    assert f'href="/admin/bgv/check/{check.pk}/change/">It waits' in meera.reads(asha)
    assert "waits for staff" not in meera.diagnoses(Person())


def test_a_card_in_another_name_waits_for_staff_and_not_for_the_person():
    Employer().confirms().invites(f"Meena Sundaram, {EMAIL}")
    meera, hire = Staff(), Hire().gets_a_report()
    assert meera.diagnoses(hire).startswith("It waits for staff in “Name mismatches”.")
    assert "person's turn" not in meera.diagnoses(hire)


def test_a_card_in_another_name_than_a_partner_gave_waits_for_staff():
    asha = Candidate().reaches_pay_now()
    Task.objects.update(name_differs=True, partner=Partner.objects.create(name="Lantern", simulated=True))
    assert "It waits for staff in “Partners' names”." in Staff().diagnoses(asha)


def test_a_founder_whose_organisation_is_not_approved_waits_for_staff(gateway):
    assert "“Organisations to approve”" in Staff().diagnoses(Employer().confirms())


def test_a_system_event_shows_its_date():
    asha, then = Person(), timezone.localtime() - timedelta(days=3)
    Job.objects.create(name="bgv.sync_payment", status="done", conversation_id=asha.id, created_at=then)
    assert f">{then.day} {then:%b, %H:%M:%S}</time>" in Staff().reads(asha)


@pytest.mark.parametrize("step", ["reply", "note", "take_over", "hand_back"])
def test_signing_in_again_leads_back_to_the_timeline_and_says_that_nothing_was_sent(step):
    meera, asha = Staff(), Person()
    meera.browser.logout()
    sign_in = meera.does(step, asha, text="A long answer", reason="Asked").url

    page = meera.browser.post(sign_in, {"username": "meera", "password": PASSWORD}, follow=True)

    assert (page.status_code, page.request["PATH_INFO"]) == (200, f"{INBOX}{asha.id}/change/")
    assert "Nothing was sent" in page.text


def test_signing_in_again_after_a_search_leads_to_the_inbox():
    assert Staff().browser.get(f"{INBOX}search/").url == INBOX


def test_a_takeover_is_logged_and_leaves_the_queue_until_the_person_writes():
    meera, asha = Staff(role="support"), Person("onboarding").says("I want to talk to someone")
    assert meera.queue("people") == [asha.conversation]
    assert "required" in meera.does("take_over", asha).context["refusal"]

    meera.does("take_over", asha, reason="Asked")
    assert meera.queue("people") == []
    asha.says("Hello?")
    assert meera.queue("people") == [asha.conversation]
    meera.does("reply", asha, text="Hello, Asha.")
    meera.does("hand_back", asha, reason="Answered")

    asha.looks().hears("Hello, Asha.", "your name")
    assert list(AuditEntry.objects.order_by("pk").values_list("actor", "action", "reason")) == [
        ("staff:meera", "conversation.taken_over", "Asked"),
        ("staff:meera", "conversation.replied", ""),
        ("staff:meera", "conversation.handed_back", "Answered"),
    ]


def test_a_colleague_is_displaced_only_knowingly_and_keeps_their_draft():
    meera, ravi, asha = Staff(), Staff("ravi"), Person()
    meera.does("take_over", asha, reason="Mine")
    refused = ravi.does("take_over", asha, reason="Mine")
    assert "changed hands" in refused.context["refusal"]
    assert "Take over from meera" in refused.text

    ravi.does("take_over", asha, reason="Her shift ended", taking_from=meera.user.pk)
    assert "A long answer</textarea>" in meera.does("reply", asha, text="A long answer").text
    assert "A long answer" not in asha.looks().heard


def test_a_note_is_masked_and_never_reaches_the_person():
    meera, asha = Staff(), Person()
    meera.does("note", asha, text="Rang about ABCPV1234D")

    assert Note.objects.get().text == "Rang about ABCPVXXXXD"
    page = meera.reads(asha)
    assert ("Rang about" in page, "is masked: ABCPVXXXXD" in page) == (True, True)
    assert asha.looks().latest == []


def test_a_reviewer_may_leave_a_note_but_not_take_over():
    reviewer, asha = Staff(role="reviewer"), Person()
    assert reviewer.does("note", asha, text="Seen").status_code == 302
    assert reviewer.does("take_over", asha, reason="Mine").status_code == 403


def test_a_job_that_polls_is_shown_once_with_its_count():
    asha = Person()
    Job.objects.bulk_create(Job(name="bgv.sync_payment", status="done", conversation_id=asha.id) for _ in range(12))
    page = Staff().reads(asha)
    assert (page.count("bgv.sync_payment"), "12 times" in page) == (1, True)


def test_an_erased_conversation_is_shown_blank_and_takes_no_note():
    meera, asha = Staff(), Candidate().gets_a_report()
    assert meera.finds("ilakkiya") == [asha.id]
    erase_conversation(asha.id, Erasure.Cause.REQUESTED, actor="person")

    case = [f"/admin/bgv/task/{asha.task.pk}/change/", f"/admin/bgv/check/{asha.task.checks[0].pk}/change/"]
    pages = [meera.reads(asha), *(meera.opens(url).text for url in [INBOX, "/admin/", *case])]
    assert ("Erased" in pages[0], "ILAKKIYA" in "".join(pages), meera.finds("ilakkiya")) == (True, False, [])
    assert "has been erased" in meera.does("note", asha, text="Her name was Ilakkiya").context["refusal"]


def test_the_agent_stays_silent_when_the_person_tells_staff_that_the_report_is_wrong():
    meera, asha = Staff(), Candidate().gets_a_report()
    meera.does("take_over", asha, reason="Mine")
    assert asha.looks().says("the address is wrong").heard == ""
    assert asha.conversation.waiting_since


def test_a_forgotten_takeover_ends_and_the_person_keeps_their_place_in_the_queue():
    meera, asha = Staff(), Candidate().reaches_pay_now()
    meera.does("take_over", asha, reason="Mine")
    asha.pays_in_sandbox().waits_for_the_sandbox().says("Anyone there?")
    enqueue(end_forgotten_takeovers)
    assert asha.waits().conversation.taken_by == meera.user

    Message.objects.filter(role="staff").update(created_at=timezone.now() - timedelta(minutes=31))
    enqueue(end_forgotten_takeovers)
    asha.waits().hears("stepped away", "payment of ₹499 received", "report is ready")
    assert (asha.conversation.taken_by, meera.queue("people")) == (None, [asha.conversation])


def test_consent_can_be_withdrawn_during_a_takeover():
    meera, asha = Staff(), Candidate().types_the_card()
    meera.does("take_over", asha, reason="Mine")
    assert asha.submits("withdraw_consent").hears("consent is withdrawn").task.consent is None
