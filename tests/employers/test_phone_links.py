"""A hire with only a phone, from the link that HR passes on to the report."""

import re
from datetime import timedelta
from urllib.parse import unquote

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from bgv.checks.results import record_outcome
from bgv.models import Outcome, Task
from bgv.registry import providers
from bgv.steps.staff import ask_for_more
from bgv.views.recovery import TRIES
from console.privacy.erasure import erase_conversation
from console.privacy.models import Erasure
from core.models import Email
from core.qr import qr_code_uri
from employers.models import Invitation, InvitationLink, Row
from employers.phone_links import LinkToShare, record_consent_call
from tests.bgv.journey import IDENTITY, by_staff
from tests.console.staff import hire, signed_in
from tests.employers.employer import Hire, text

LISTED = "Ilakkiya Ilangovan, 98765 43210"
CODE = re.compile(r"\w{4}(?:-\w{4}){3}(?=</p>)")
COME_BACK = "/come-back/"


def link_of(employer, invitation):
    page = employer.client.get(employer.address("candidate", invitation)).text
    return re.search(r"/invitations/[\w-]+/", page)[0]


def shown_to(employer, invitation):
    """What the button for a new link carries."""
    return re.search(
        r'name="shown" value="(.+?)"', employer.client.get(employer.address("candidate", invitation)).text
    )[1]


class Rider(Hire):
    """Has opened the link that HR passed on."""

    def __init__(self, link, client=None):
        self.email, client = "", client or Client()
        page = client.post(link)
        self.recovery_code = CODE.search(page.text)[0]
        self.takes_up(client, page.context["conversation"].get_absolute_url())

    def changes_phone(self):
        client = Client()
        return self.takes_up(client, client.post(COME_BACK, {"code": self.recovery_code.lower().replace("-", " ")}).url)

    def can_open_the_chat(self, client):
        return client.get(f"/c/{self.id}/").status_code == 200


@pytest.fixture
def invitation(asha):
    return asha.invites(LISTED)[0]


@pytest.fixture
def link(asha, invitation):
    return link_of(asha, invitation)


def test_hr_gets_a_whatsapp_message_and_a_qr_code_and_nothing_is_emailed(asha, invitation, link):
    page = asha.client.get(asha.address("links", invitation.batch)).text
    assert link in unquote(re.search(r'https://wa.me/919876543210\?text=([^"]+)', page)[1])
    assert qr_code_uri(LinkToShare(invitation.links.get()).url) in page
    assert asha.exports()[0]["Step"] == "Link to pass on"
    assert "pass on their link yourself" in asha.posts("resend", invitation)
    assert invitation.remind_at is None
    assert not Email.objects.filter(template__contains="invitation").exists()


def test_hr_never_gets_the_link_of_someone_with_an_email(asha):
    [emailed] = asha.invites()
    asha.posts("new-link", emailed)
    for address in (asha.address("links"), asha.address("candidate", emailed)):
        assert "/invitations/" not in unquote(asha.client.get(address).text)


def test_the_link_is_spent_by_a_post_and_only_once(link):
    other = Client()
    assert "Continue only if you are Ilakkiya" in text(other.get(link))
    rider = Rider(link)
    assert "has been used" in text(other.post(link))
    assert other.post(link, {"decline": "on"}).status_code == 410
    assert not rider.can_open_the_chat(other)
    assert rider.invitation.is_standing
    assert InvitationLink.objects.get().path is None
    assert rider.client.post(link).url.endswith("/recovery-code/")  # a second tap


def test_a_member_can_neither_use_the_link_nor_decline(asha, link):
    answers = asha.client.get(link), asha.client.post(link), asha.client.post(link, {"decline": "on"})
    assert [answer.status_code for answer in answers] == [403] * 3
    assert Rider(link).invitation.is_standing


def test_declining_and_expiry_close_the_link(asha, invitation, link):
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert Client().post(link).status_code == 410
    asha.posts("new-link", invitation, shown=shown_to(asha, invitation))
    assert "You have declined" in text(Client().post(link_of(asha, invitation), {"decline": "on"}, follow=True))
    assert "Invite again" in asha.reads("candidate", invitation)


def test_they_finish_with_no_email_and_are_promised_none(asha, invitation, link):
    rider = Rider(link).types_the_card().gives_details().waits()
    rider.says("help").says("can I continue later?")
    assert "look at this chat every day" in rider.transcript
    rider.waits(early=True).presses("Dispute the report").submits("dispute", complaint="My old address is wrong")
    rider.says("what happened to my dispute?")
    assert "by email" not in rider.transcript
    assert rider.emails == []
    report = asha.reads("report", invitation)
    assert "Kaveri Foods held the candidate's link" in report
    assert "Nobody confirmed who consented" in report


def test_they_are_told_that_they_need_no_email(link):
    assert "leave the email empty" in Rider(link).types_the_card().says("I have no email").heard


def test_a_name_listed_in_another_script_is_not_said_to_differ(asha):
    [invitation] = asha.invites("राजू यादव, 9876543210")
    rider = Rider(link_of(asha, invitation)).types_the_card().gives_details().waits().waits(early=True)
    report = asha.reads("report", invitation)
    assert "in another script" in report
    assert "differs from" not in report
    assert rider.task.name_differs  # so that staff still compare them


def test_they_may_give_an_email_after_all_or_take_back_one_that_is_not_confirmed(link):
    rider = Rider(link).types_the_card().submits("identity", **IDENTITY, email="typo@example.com")
    rider.presses("Change email").submits("identity", **IDENTITY)
    assert rider.task.to_collect[0] == "address"
    rider.presses("Change my details").presses("Change name, PAN or email").confirms()
    assert rider.task.email_is_confirmed
    rider.presses("Change my details").presses("Change name, PAN or email")
    assert "required" in rider.is_refused("identity", **IDENTITY)


def test_they_cannot_be_lent_a_members_email(asha, link):
    refusal = Rider(link).types_the_card().is_refused("identity", **IDENTITY, email=asha.email.upper())
    assert "could open your chat and documents" in refusal


def test_an_email_is_needed_by_those_invited_at_one_and_by_a_provider_that_writes(asha, link, monkeypatch):
    asha.invites("Meena, meena@example.com")
    assert "required" in Hire("meena@example.com").types_the_card().is_refused("identity", **IDENTITY)
    monkeypatch.setattr(providers["sandbox"], "needs_email", True)
    assert "required" in Rider(link).types_the_card().is_refused("identity", **IDENTITY)


def test_the_code_moves_the_chat_to_another_phone_and_is_stored_nowhere(asha, invitation, link):
    rider = Rider(link).gets_a_report()
    lost_phone = rider.client
    rider.changes_phone().reads_report()
    assert not rider.can_open_the_chat(lost_phone)
    assert rider.task.conversation.reference in text(rider.client.get(reverse("privacy:your-data")))
    everything = f"{Task.objects.values().get()} {rider.transcript} {asha.reads('candidate', invitation)}"
    assert rider.recovery_code.replace("-", "") not in everything.replace("-", "")


def test_a_code_sent_as_a_message_is_hidden(link):
    rider = Rider(link)
    rider.says(f"my code is {rider.recovery_code.lower()}").says("my bill is 2345-6789-2345-6789")
    assert rider.recovery_code not in rider.transcript.upper()
    assert rider.transcript.count("looks like a recovery code") == 1
    rider.says(rider.recovery_code.replace("-", "")).says("my UTR is HDFCN27345678923")
    assert rider.transcript.count("looks like a recovery code") == 2
    assert rider.says(rider.recovery_code).link("Use a recovery code") == COME_BACK
    assert "Sorry" not in rider.transcript.rpartition("looks like a recovery code")[2]


def test_a_new_code_ends_the_old_one_and_only_the_owner_gets_it(asha, link):
    rider = Rider(link)
    address = reverse("bgv:recovery-code", args=[rider.id])
    assert asha.client.post(address).status_code == 404
    old, rider.recovery_code = rider.recovery_code, CODE.search(rider.client.post(address).text)[0]
    assert "That code is wrong" in text(Client().post(COME_BACK, {"code": old}))
    assert rider.changes_phone().can_open_the_chat(rider.client)


def test_guesses_are_limited(db, settings, monkeypatch):
    settings.RATE_LIMIT_SCALE = 1
    monkeypatch.setattr("core.limits.time.time", lambda: 1_800_000_000)
    answers = [Client().post(COME_BACK, {"code": "-"}).status_code for _ in range(TRIES.allowed + 1)]
    assert answers == [200] * TRIES.allowed + [429]


def test_two_riders_on_one_phone_cannot_read_each_others_chats(asha, link):
    first = Rider(link)
    second_link = link_of(asha, asha.invites("Imran Sait, 9812345601")[0])
    assert "This browser has been used here before" in text(first.client.get(second_link))
    second = Rider(second_link, first.client)
    assert not first.can_open_the_chat(second.client)
    second.client.post(COME_BACK, {"code": first.recovery_code})
    assert first.can_open_the_chat(second.client)
    assert not second.can_open_the_chat(second.client)


def test_a_new_link_opens_nothing_that_was_given_and_costs_nothing(asha, invitation, link):
    unopened = shown_to(asha, invitation)
    first, entries = Rider(link).types_the_card().submits("identity", **IDENTITY), asha.organisation.ledger.count()
    assert "nothing has changed" in asha.posts("new-link", invitation, shown=unopened)
    asha.posts("new-link", invitation, shown=shown_to(asha, invitation))
    second = Rider(link_of(asha, invitation))
    assert Client().get(link).status_code == 404
    assert (second.task.name, second.task.consent) == ("", None)
    assert not first.can_open_the_chat(second.client)
    assert "has made a new link" in first.changes_phone().transcript
    assert second.invitation.is_standing
    assert asha.organisation.ledger.count() == entries


@pytest.mark.parametrize("step", [Rider.has_a_check_begun, Rider.gets_a_report])
def test_a_new_link_cannot_set_a_check_aside(asha, invitation, link, step):
    rider, shown = Rider(link), shown_to(asha, invitation)
    step(rider)
    assert "can be no new link once" in asha.posts("new-link", invitation, shown=shown)
    assert rider.invitation == invitation
    assert ("please remind them" in asha.reads("candidate", invitation)) == (step is Rider.has_a_check_begun)


def test_a_stale_page_ends_neither_a_newer_link_nor_what_was_begun_through_it(asha, invitation):
    unopened = shown_to(asha, invitation)
    asha.posts("new-link", invitation, shown=unopened)
    passed_on = link_of(asha, invitation)
    assert "nothing has changed" in asha.posts("new-link", invitation, shown=unopened)
    Rider(passed_on)
    opened = shown_to(asha, invitation)
    asha.posts("new-link", invitation, shown=opened)
    rider = Rider(link_of(asha, invitation))
    assert "nothing has changed" in asha.posts("new-link", invitation, shown=opened)
    assert rider.invitation == invitation


def test_an_email_can_replace_the_link_unless_it_is_a_members(asha, invitation, link):
    assert "belongs to a member" in asha.posts("correct", invitation, email=asha.email)
    assert link_of(asha, invitation) == link
    asha.posts("correct", invitation, email="own@example.com")
    assert Client().post(link).status_code == 404
    assert not Hire("own@example.com").task.requester_held_link


def test_they_can_reply_to_a_discrepancy_from_another_phone(asha, invitation, link):
    rider = Rider(link).has_a_check_begun()
    with rider.turn() as turn:
        record_outcome(
            turn,
            rider.task.checks.get(kind="education"),
            Outcome.MAJOR_DISCREPANCY,
            "No such degree",
            by="Staff",
            staff="staff:meera",
        )
    rider.changes_phone().submits("reply", reply="The college was renamed").waits(early=True)
    assert "The college was renamed" in asha.reads("report", invitation)


def test_they_can_answer_a_request_for_more_from_another_phone(link):
    rider = Rider(link).has_a_check_begun()
    by_staff(rider, ask_for_more, "address", question="Which floor do you live on?")
    rider.changes_phone().submits("answer", answer="The second")
    assert rider.task.checks.get(kind="address").questions.get().answer == "The second"


def test_staff_confirm_the_consent_by_a_call(asha, invitation, link):
    Rider(link).gets_a_report()
    reviewer, address = signed_in(hire("reviewer")), f"/admin/employers/invitation/{invitation.pk}/record_consent_call/"
    page = reviewer.get(address)
    assert "+919876543210" in page.text
    reviewer.post(address, {"is_confirmed": "yes", "reason": "Called", "shown": page.context["shown"]})
    report = asha.reads("report", invitation)
    assert "version 2" in report
    assert "held the candidate's link" in report
    assert "our staff called the number that the client gave" in report
    assert "Nobody confirmed" not in report


def test_a_consent_that_the_person_denies_closes_the_report(asha, invitation, link):
    Rider(link).gets_a_report()
    record_consent_call(invitation, is_confirmed=False, actor="staff:meera", reason="Called")
    assert asha.client.get(asha.address("report", invitation)).status_code == 404


def test_erasure_ends_the_code_and_an_old_list_invites_nobody_again(asha):
    batch = asha.uploads(f"Name,Mobile,Branch\n{LISTED},Pune\n{LISTED},Pune".encode())
    asha.posts("confirm", batch, shown=asha.is_shown(batch), keep="C")
    [invitation] = asha.pays_for(batch)
    rider = Rider(link_of(asha, invitation)).gets_a_report()
    erase_conversation(rider.id, Erasure.Cause.REQUESTED, actor="person")
    assert "That code is wrong" in text(Client().post(COME_BACK, {"code": rider.recovery_code}))
    assert not invitation.kept_cells.exists()
    assert not Row.objects.exists()
    assert [(row["Phone"], row["Step"]) for row in asha.exports()] == [("", "Data erased")]
    assert not asha.pastes(LISTED).ready_rows.exists()
