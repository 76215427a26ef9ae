from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.utils import timezone

from bgv.models import Payment, Task
from chat.models import Conversation
from core.jobs import enqueue
from core.models import AuditEntry, Email
from employers.jobs import follow_up, forget_lists
from employers.models import Invitation, InvitationLink, Member, Row
from employers.privacy import erase_invitation, erase_person, export_person
from tests.bgv.journey import EMAIL, IDENTITY, path_of
from tests.console.privacy import rights
from tests.dialogue import run_jobs
from tests.employers.employer import ILAKKIYA, PRICE, Employer, Hire, emails_to, link_for, people, text

pytestmark = pytest.mark.django_db


@pytest.fixture
def invitation(asha):
    return asha.invites()[0]


def days_pass(days):
    gone = timedelta(days=days, minutes=1)
    Invitation.objects.update(**{name: F(name) - gone for name in ("remind_at", "expires_at", "moved_at")})
    InvitationLink.objects.update(expires_at=F("expires_at") - gone)
    enqueue(follow_up)
    run_jobs()


def outcome(invitation):
    invitation.refresh_from_db()
    return invitation.status, invitation.organisation.balance


def test_a_candidate_consents_pays_nothing_and_gets_their_own_report(invitation):
    hire = Hire().hears("Kaveri Foods has asked", "Nothing for you to pay")
    assert hire.task.consent is None
    assert "ILAKKIYA" in hire.gets_a_report().reads_report()
    assert hire.task.consent.recipient == "Kaveri Foods"
    assert not Payment.objects.filter(task__isnull=False).exists()
    assert outcome(invitation) == ("standing", 0)


def test_a_visit_shows_who_asks_and_what_is_shared_but_spends_nothing(invitation):
    link = link_for(EMAIL)
    page = text(Client().get(link))
    assert "Kaveri Foods asks" in page
    assert "PAN masked" in page
    assert not Task.objects.exists()
    stored = InvitationLink.objects.get()
    assert stored.spent_at is None
    assert stored.digest not in link


def test_a_spent_link_admits_only_its_browser_and_offers_others_a_new_email(invitation):
    link, hire, other = link_for(EMAIL), Hire(), Client()
    assert hire.client.get(link).url == f"/c/{hire.id}/"
    assert "Ilakkiya" not in text(other.get(link))
    assert "new link is on its way" in text(other.post(link))
    assert other.get(f"/c/{hire.id}/").status_code == 404
    assert Hire().id == hire.id


def test_a_resend_strands_nobody_half_way(asha, invitation):
    laptop = Hire().types_the_card()
    asha.posts("resend", invitation)
    phone = Hire()
    assert (phone.id, phone.state) == (laptop.id, "PAN_UPLOADED")
    assert laptop.gives_details().waits_for_the_sandbox().state == "REPORT_READY"
    assert "no longer waiting" in asha.posts("resend", invitation)


def test_a_candidate_who_moved_to_their_own_address_cannot_be_followed_from_the_invited_one(real, gateway):
    real.pays_at(gateway, real.pastes(ILAKKIYA))
    hire = Hire().types_the_card().confirms(email="own@example.com")
    real.posts("resend", hire.invitation)
    reader = Client()
    reader.post(link_for(EMAIL))
    assert reader.get(f"/c/{hire.id}/").status_code == 404
    assert Client().post(link_for("own@example.com")).url == f"/c/{hire.id}/"


def test_moving_to_their_own_address_shuts_out_whoever_came_in_from_the_invited_mailbox(real, gateway):
    real.pays_at(gateway, real.pastes(ILAKKIYA))
    hire = Hire().types_the_card()
    real.posts("resend", hire.invitation)
    reader = Hire()
    hire.confirms(email="own@example.com")
    assert [each.client.get(f"/c/{hire.id}/").status_code for each in (hire, reader)] == [200, 404]


def test_a_link_that_was_passed_on_says_whose_account_it_opens(invitation):
    assert f"signs you in as {EMAIL}" in text(Client().get(link_for(EMAIL)))


def test_declining_on_the_first_page_returns_the_price(invitation):
    for _ in range(2):
        assert "You have declined" in text(Client().post(link_for(EMAIL), {"decline": "on"}, follow=True))
    assert outcome(invitation) == ("declined", PRICE)


def test_refusing_consent_in_the_chat_returns_the_price(invitation):
    Hire().presses("I don't consent")
    assert outcome(invitation) == ("declined", PRICE)


def test_revoking_tells_the_candidate_kills_the_link_and_returns_the_price_once(asha, invitation):
    hire = Hire().types_the_card()
    asha.posts("resend", invitation)
    asha.posts("revoke", invitation)
    asha.posts("revoke", invitation)
    assert hire.looks().hears("has withdrawn its request").state == "CANCELLED"
    assert Client().post(link_for(EMAIL)).status_code == 410
    assert outcome(invitation) == ("revoked", PRICE)


def test_a_corrected_address_shuts_out_the_old_one(asha, invitation):
    wrong = Hire()
    asha.posts("resend", invitation)
    asha.posts("correct", invitation, email="Right@example.com")
    assert wrong.looks().state == "CANCELLED"
    assert Client().post(link_for(EMAIL)).status_code == 404
    assert Hire("right@example.com").id != wrong.id
    assert outcome(invitation) == ("standing", 0)


def test_an_address_cannot_be_corrected_after_consent_or_to_another_candidates(asha, invitation):
    asha.invites("Bala, bala@example.com")
    assert "already been invited" in asha.posts("correct", invitation, email="bala@example.com")
    Hire().types_the_card()
    assert "only before the candidate consents" in asha.posts("correct", invitation, email="asha@kaveri.example")


def test_reminders_go_out_on_schedule_then_stop_and_the_invitation_expires(invitation):
    first_link, reminded_on = link_for(EMAIL), []
    for day in range(1, 20):
        before = len(emails_to(EMAIL))
        days_pass(1)
        reminded_on += [day] * (len(emails_to(EMAIL)) - before)
        assert Client().get(first_link).status_code == (200 if day < 14 else 410)
    assert reminded_on == [2, 5, 10]
    assert outcome(invitation) == ("expired", PRICE)


def test_a_late_starter_gets_a_week_to_finish(invitation):
    days_pass(13)
    hire = Hire().types_the_card()
    days_pass(6)
    assert outcome(invitation) == ("standing", 0)
    days_pass(1)
    hire.looks().hears("has expired")
    assert outcome(invitation) == ("expired", PRICE)


def test_someone_who_has_done_their_part_is_neither_reminded_nor_expired(invitation):
    Hire().gets_a_report()
    before = emails_to(EMAIL)
    days_pass(30)
    assert (emails_to(EMAIL), outcome(invitation)) == (before, ("standing", 0))


def test_a_card_in_another_name_is_flagged_for_staff(asha, admin_client):
    [invitation] = asha.invites(f"Meena Sundaram, {EMAIL}")
    Hire().gets_a_report()
    assert "name on the card differs" in asha.reads("board")
    page = f"/admin/employers/invitation/{invitation.pk}/"
    assert IDENTITY["name"] in admin_client.get(page + "change/").text
    admin_client.post(page + "review_name/", {"finding": "other_person", "reason": "Compared the card"})
    assert "could not match the card" in asha.reads("board")


def test_the_reason_for_a_name_review_is_masked_and_goes_with_the_persons_data(asha, admin_client):
    [invitation] = asha.invites(f"Meena Sundaram, {EMAIL}")
    hire = Hire().gets_a_report()
    review = {"finding": "same_person", "reason": "ABCPV1234D is hers"}
    admin_client.post(f"/admin/employers/invitation/{invitation.pk}/review_name/", review)
    assert AuditEntry.objects.get(action="name.reviewed").reason == "ABCPVXXXXD is hers"
    rights.erases(hire.client)
    assert AuditEntry.objects.get(action="name.reviewed").reason == ""


def test_an_employer_who_tried_the_sandbox_as_a_candidate_loses_the_chat_to_the_real_one(asha, invitation):
    asha.posts("play", invitation)
    hire = Hire()
    assert asha.client.get(f"/c/{hire.id}/").status_code == 404
    assert "nobody has opened" in asha.posts("play", invitation)
    assert Conversation.objects.filter(agent="bgv").count() == 1


def test_a_person_is_exported_and_erased_but_the_books_stay(asha, invitation):
    asha.pastes(ILAKKIYA)
    link = link_for(EMAIL)
    assert export_person(EMAIL)["invitations"][0]["name"] == "Ilakkiya Ilangovan"
    erase_person(EMAIL.upper())
    assert "lakkiya" not in str([*Invitation.objects.values(), *Row.objects.values()])
    assert (emails_to(EMAIL), Client().get(link).status_code) == ([], 404)
    assert outcome(invitation) == ("revoked", PRICE)
    assert "Erased" in asha.reads("board")
    erase_person(asha.email)
    assert not Member.objects.exists()


@pytest.mark.parametrize("when", ["before opening", "after opening", "after a correction"])
def test_the_old_list_does_not_invite_someone_who_has_erased_their_data(asha, invitation, when):
    if when == "after a correction":
        asha.posts("correct", invitation, email="right@example.com")
    if when == "after opening":
        rights.erases(Hire().client)
    else:
        erase_person(EMAIL)
    assert [each.name for each in asha.invites(f"{ILAKKIYA}\nBala, bala@example.com")] == ["Bala"]
    assert emails_to(EMAIL) == []


def test_after_an_erasure_they_can_be_invited_on_purpose_or_by_another_employer(asha, invitation):
    erase_person(EMAIL)
    assert len(Employer("Other Ltd").confirms("hr@other.example").invites()) == 1
    assert len(asha.pays_for(asha.gives("person", name="Ilakkiya", email=EMAIL))) == 1


@pytest.mark.parametrize("is_signed_in", [True, False])
def test_when_the_last_member_erases_their_data_nobody_is_asked_for_anything_more(asha, invitation, is_signed_in):
    Hire().has_a_check_begun()
    [unopened] = asha.invites("Bala, bala@example.com")
    payment = asha.asks_to_pay(asha.pastes(people(1)))
    browser = asha.signs_in().client if is_signed_in else asha.client
    assert "You are its only member" in browser.get("/your-data/erase/").text

    rights.erases(browser)
    run_jobs()
    days_pass(3)

    assert (outcome(invitation), outcome(unopened)) == (("standing", PRICE), ("revoked", PRICE))
    assert len(emails_to("bala@example.com")) == 1
    assert not Payment.objects.get(pk=payment.pk).is_payable
    assert not Row.objects.exists()


def test_a_list_that_is_being_sent_stops_when_the_last_member_erases_their_data(asha, monkeypatch):
    monkeypatch.setattr("employers.batches.SENT_AT_ONCE", 25)
    asha.client.post(path_of(asha.asks_to_pay(asha.pastes(people(60))).url))
    run_jobs(only="bgv.work_on_payment_webhook")
    rights.erases(asha.client)
    run_jobs()
    assert Invitation.objects.count() < 60
    assert (Invitation.objects.standing().count(), asha.organisation.balance) == (0, 60 * PRICE)


def test_invitations_go_on_while_a_colleague_remains(asha, invitation):
    asha.signs_in().posts("colleagues", email="ravi@kaveri.example")
    ravi = Client()
    ravi.post(ravi.post(link_for("ravi@kaveri.example")).url)
    assert "only member" not in asha.client.get("/your-data/erase/").text
    rights.erases(asha.client)
    run_jobs()
    assert outcome(invitation) == ("standing", 0)


def test_someone_who_never_opened_their_link_is_forgotten_in_time(asha, invitation, settings):
    asha.posts("revoke", invitation)
    Invitation.objects.update(moved_at=timezone.now() - timedelta(days=settings.VERIFICATION_HOLD_DAYS + 1))
    enqueue(forget_lists)
    run_jobs()
    assert Invitation.objects.get().email == ""


def test_forgetting_one_invitation_spares_anothers_email_to_the_same_person(invitation):
    Employer("Other Ltd").confirms("hr@other.example").invites()
    Email.objects.filter(pk=emails_to(EMAIL)[-1].pk).update(sent_at=None)
    erase_invitation(invitation)
    assert [email.subject for email in emails_to(EMAIL)] == ["Other Ltd asks to verify your background"]


def test_a_quiet_candidates_chat_is_kept_for_as_long_as_the_invitation_stands(asha, invitation):
    hire = Hire()
    rights.days_pass(31)
    assert (rights.is_purged(hire), outcome(invitation)) == (False, ("standing", 0))
    asha.posts("revoke", invitation)
    rights.days_pass(31)
    assert rights.is_purged(hire)
